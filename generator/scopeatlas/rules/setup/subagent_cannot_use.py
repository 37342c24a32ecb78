"""A skill or tool that a subagent is given, or is told to use, and cannot."""

import re
from collections.abc import Iterator
from itertools import chain

from scopeatlas.agents.agent import Agent
from scopeatlas.agents.formats import SubagentFormat
from scopeatlas.agents.permissions import header_rules, tool_and_argument
from scopeatlas.agents.skills import is_on, skill_name
from scopeatlas.claims.whereabouts import LostPaths
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.context import ContextFile
from scopeatlas.model.diagnostic import at
from scopeatlas.model.document import Block
from scopeatlas.model.wording import shorten
from scopeatlas.rules.loading.standing import severity_in
from scopeatlas.rules.rule import Fault, Rule
from scopeatlas.rules.setup.configs import configs
from scopeatlas.rules.setup.hook_formats import sole_reader

ORDER = re.compile(
    r"\b(?i:use|using|run|call|invoke|execute|via|with) (?:the )?"
    r"(?:/(?P<command>[\w:-]++)(?![/.]\w)|(?P<skill>[\w:-]++) skill\b|(?P<tool>[A-Z]\w++)(?P<noun> tool\b)?)"
)
# Earlier in the sentence, these make it a ban, or something for another to do.
NO_ORDER = re.compile(
    r"\b(?:not|never|no|cannot|without|instead|avoid|suggest\w*|recommend\w*|tell|parent|caller|orchestrator|main)\b"
    r"|n['\u2019]t\b|\b(?:users?|humans?|they) (?:to|can|may|should|must|will|has|have)\b"
    r"|\b(?:invoked|called|spawned|launched|calling (?:skill|agent|session))\b|^You (?:run|are run) (?:\w++ )?\(?via\b",
    re.I,
)
IN_ITS_PLACE = re.compile(r"(?: command)? instead\W*+$")
SENTENCE_END = re.compile(r"(?<=[.!?;]) | \| ")


def check(atlas: Atlas) -> Iterator[Fault]:
    for file in atlas.files.values():
        # Without a header it is no subagent, and whoever reads it has their own tools.
        is_a_subagent = file.kind == "subagent" and atlas.documents[file.path].frontmatter
        if is_a_subagent and (agent := sole_reader(atlas, file)) and agent.subagents:
            subagent = Subagent(atlas, agent, agent.subagents, file)
            found = {fault.subject: fault for fault in reversed([*subagent.header_faults(), *subagent.text_faults()])}
            yield from found.values()


def _skills(atlas: Atlas) -> dict[tuple[str, str | None, str], bool]:
    """Whether each skill or command is for people alone, by its agent, its plugin and its name."""
    found = {}
    for file, document in atlas.texts():
        if file.kind in ("skill", "command") and (agent := sole_reader(atlas, file)) and agent.subagents:
            stem = paths.basename(file.path).removesuffix(".md")
            names = (skill_name(file.path, document), paths.basename(file.skill)) if file.skill else (stem,)
            for name in names:
                found[agent.id, file.plugin, name] = is_on(document.header.get(agent.subagents.manual_key))
    return found


def _without_messages(block: Block) -> str:
    """An order within a code span is for whoever gets that message."""
    text = block.text
    for span in block.spans:
        text = text.replace(span.text, "…") if ORDER.search(span.text) else text
    return text


class Subagent:
    def __init__(self, atlas: Atlas, agent: Agent, form: SubagentFormat, file: ContextFile) -> None:
        self._atlas, self._agent, self._form, self._file = atlas, agent, form, file
        self._document = atlas.documents[file.path]
        self._given = self._tools(form.tools_key)
        self._refused = self._tools(form.refused_key)
        self._preloaded = header_rules(self._document, form.skills_key)

    def _tools(self, key: str) -> list[str]:
        rules = map(tool_and_argument, header_rules(self._document, key))
        # `Bash(rm *)` among the refused tools leaves the rest of `Bash`.
        names = (name for name, argument in rules if key == self._form.tools_key or not argument)
        return [self._form.aliases.get(name, name) for name in names]

    def _is_manual(self, skill: str) -> bool | None:
        """None for a name that is no skill here."""
        return self._atlas.derive(_skills).get((self._agent.id, self._file.plugin, skill))

    def _lacks(self, tool: str) -> bool:
        implied = (tools for key, tools in self._form.implied_by_key.items() if self._document.header.get(key))
        is_left_out = bool(self._given) and {"*", tool}.isdisjoint(chain(self._given, *implied))
        return is_left_out or tool in self._refused

    def _gets_skills_elsewhere(self) -> bool:
        """From a plugin, or from the user's home if the repository never had any."""
        atlas, folders = self._atlas, self._agent.skill_folders
        own = (config for config in configs(atlas) if config.agent is self._agent and config.form.plugins)
        has_skills = any(atlas.tree.is_folder(folder) or folder in atlas.derive(LostPaths) for folder in folders)
        return not has_skills or any(config.document.value(config.form.plugins) for config in own)

    def header_faults(self) -> Iterator[Fault]:
        line = self._document.header_line(self._form.tools_key)
        by_lower_case = {tool.lower(): tool for tool in self._form.tools}
        for tool in filter(self._form.withheld.__contains__, self._given):
            yield self._withheld(line, tool, "is given")
        if wrong := [tool for tool in self._given if by_lower_case.get(tool.lower(), tool) not in self._given]:
            problem = f"is given `{wrong[0]}`, but a tool's name must be in exact letter case"
            yield self._fault(line, "letter case", problem, f"Write `{by_lower_case[wrong[0].lower()]}`.")
        line = self._document.header_line(self._form.skills_key)
        for skill in map(shorten, self._preloaded):
            if self._is_manual(skill):
                yield self._manual(line, skill, "is given")
            elif self._is_manual(skill) is None and ":" not in skill and self._file.standing == "project":
                problem = f"is given the skill `{skill}`, which {self._agent.title} does not find in this repository"
                advice = "Add the skill, or remove the name."
                yield self._fault(line, skill, problem, advice, is_weak=self._gets_skills_elsewhere())

    def text_faults(self) -> Iterator[Fault]:
        for block in self._document.blocks:
            lead = self._document.block_text(block.lead)
            if NO_ORDER.search(" ".join((lead, *block.section[-1:]))):
                continue
            for sentence in SENTENCE_END.split(_without_messages(block)):
                ban = NO_ORDER.search(sentence)
                for order in ORDER.finditer(sentence, 0, ban.start() if ban else len(sentence)):
                    if order["tool"]:
                        yield from self._told_tool(block.start_line, order["tool"], bool(order["noun"]))
                    elif "SKILL.md" not in sentence and not IN_ITS_PLACE.match(sentence, order.end()):
                        yield from self._told_skill(block.start_line, order["command"] or order["skill"])

    def _told_tool(self, line: int, written: str, is_called_a_tool: bool) -> Iterator[Fault]:
        tool = self._form.aliases.get(written, written)
        # A name such as `Write` is also a plain word, and one such as `WebFetch` is not.
        if not is_called_a_tool and written[1:].islower():
            return
        if tool in self._form.withheld:
            yield self._withheld(line, tool, "is told to use")
        elif tool in self._form.tools and self._lacks(tool):
            problem = f"is told to use `{written}`, which its header does not give it"
            yield self._fault(
                line, tool, problem, f"Give it `{tool}` under `{self._form.tools_key}`, or change the text."
            )

    def _told_skill(self, line: int, skill: str) -> Iterator[Fault]:
        is_manual, tool = self._is_manual(skill), self._form.skill_tool
        if is_manual:
            yield self._manual(line, skill, "is told to use")
        elif is_manual is False and self._lacks(tool) and skill not in self._preloaded:
            problem = f"is told to use the skill `{skill}`, and has no `{tool}` tool to call it with"
            suggestion = f"Name it under `{self._form.skills_key}`, or add `{tool}` to `{self._form.tools_key}`."
            yield self._fault(line, skill, problem, suggestion)

    def _withheld(self, line: int, tool: str, how: str) -> Fault:
        problem = f"{how} `{tool}`, which {self._agent.title} gives to no subagent"
        return self._fault(line, tool, problem, "Leave that step to the session that starts the subagent.")

    def _manual(self, line: int, skill: str, how: str) -> Fault:
        suggestion = "Remove that key from the skill, or leave the step to a person."
        problem = f"{how} the skill `{skill}`, but only a person may call it (`{self._form.manual_key}`)"
        return self._fault(line, skill, problem, suggestion)

    def _fault(self, line: int, subject: str, problem: str, suggestion: str, *, is_weak: bool = False) -> Fault:
        place, severity = [at(self._file.path, line)], severity_in(self._file.path, is_weak=is_weak)
        return Fault(f"This subagent {problem}.", place, subject, suggestion, (), severity, agents=[self._agent.id])


RULE = Rule("warning", check)
