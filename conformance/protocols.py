"""One reply of a model, in each API that the agents speak: a call of a tool, or the word "ok"."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

Event = dict[str, Any]


class Call(NamedTuple):
    """Codex keeps the tools of each MCP server in a `namespace`."""

    tool: str
    arguments: dict[str, Any]
    namespace: str = ""


def messages(call: Call | None, number: int) -> Iterator[Event]:
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": "mock", "content": []}
    block: Event = {"type": "text", "text": ""}
    delta = {"type": "text_delta", "text": "ok"}
    if call:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": call.tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call.arguments)}
    yield {"type": "message_start", "message": message | {"usage": usage}}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": "tool_use" if call else "end_turn"}, "usage": usage}
    yield {"type": "message_stop"}


def responses(call: Call | None, number: int) -> Iterator[Event]:
    item: Event = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "ok"}]}
    if call:
        arguments = json.dumps(call.arguments)
        item = {"type": "function_call", "call_id": f"call_{number}", "name": call.tool, "arguments": arguments}
        if call.namespace:
            item["namespace"] = call.namespace
    response = {"id": f"resp_{number}", "usage": {"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}}
    yield {"type": "response.created", "response": response}
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": response}


def chat_completions(call: Call | None, number: int) -> Iterator[Event]:
    delta: Event = {"role": "assistant", "content": "ok"}
    if call:
        function = {"name": call.tool, "arguments": json.dumps(call.arguments)}
        tool_call = {"index": 0, "id": f"call_{number}", "type": "function", "function": function}
        delta = {"role": "assistant", "tool_calls": [tool_call]}
    chunk = {"id": f"chat_{number}", "object": "chat.completion.chunk", "created": 0, "model": "mock"}
    end = {"index": 0, "delta": {}, "finish_reason": "tool_calls" if call else "stop"}
    yield chunk | {"choices": [{"index": 0, "delta": delta, "finish_reason": None}]}
    yield chunk | {"choices": [end], "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}}


def generate_content(call: Call | None, number: int) -> Iterator[Event]:
    part = {"functionCall": {"name": call.tool, "args": call.arguments}} if call else {"text": "ok"}
    yield {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}


BY_ENDPOINT = {
    "/messages": messages,
    "/responses": responses,
    "/chat/completions": chat_completions,
    ":streamGenerateContent": generate_content,
}
