"""Names that mean something without this repository, whether or not its code once had a namesake."""

import re

WORKFLOW_WORDS = frozenset(
    """workflow_dispatch workflow_call workflow_run repository_dispatch pull_request pull_request_target merge_group
    issue_comment pull_request_review pull_request_review_comment""".split()
)
AGENT_TOOLS = frozenset(
    """create_file read_file write_file edit_file delete_file list_dir list_files list_directory file_search grep_search
    search_files semantic_search codebase_search run_in_terminal run_terminal_cmd run_shell_command execute_command
    replace_string_in_file write_to_file apply_patch apply_diff update_plan web_search web_fetch get_errors
    AskUserQuestion TodoWrite WebFetch WebSearch""".split()
)
TRADE_TERMS = frozenset(
    "WebView WebSocket WebHook ViewModel EventBus DataSource FileSystem UserAgent Debug Info Warn Error".split()
)
OF_A_LANGUAGE = re.compile(
    r"__(?:get|set|del)(?:attr|item)__|__(?:post_init|init_subclass|a?enter|a?exit|a?iter|call|eq|hash|repr|slots)__"
    r"|method_missing|respond_to_missing|const_missing|toString|toJSON|valueOf|hashCode|GetHashCode|ToString|IDisposable"
    r"|(?:Unm|M)arshal(?:JSON|YAML|Text)|ServeHTTP|TestMain|componentDid(?:Mount|Update|Catch)|componentWillUnmount"
    r"|use(?:State|Effect|Memo|Callback|Ref|Context|Reducer)"
)
# Other programs read these, whether or not the repository still sets them.
FOREIGN_VARIABLE = re.compile(
    r"(?:NODE|NPM|GITHUB|GH|GIT|CI|AWS|DOCKER|CARGO|RUSTC?|JAVA|UV|PIP|TWINE|GEM|CLAUDE|CURSOR|CODEX|VSCODE|HTTPS?|XDG"
    r"|OTEL)_"
)
# Each with a pattern for the library that reads it by itself.
READ_BY_A_LIBRARY = {
    "OPENAI_API_KEY": "openai",
    "ANTHROPIC_API_KEY": "anthropic",
    "GROQ_API_KEY": "groq",
    "SENTRY_DSN": "sentry",
    "CLERK_SECRET_KEY": "clerk",
    "DATABASE_URL": "dj_database_url",
    **dict.fromkeys(("AUTH_SECRET", "NEXTAUTH_SECRET", "NEXTAUTH_URL"), "next-?auth"),
    **dict.fromkeys(("BETTER_AUTH_SECRET", "BETTER_AUTH_URL"), "better-?auth"),
}
DEFAULT_PORTS = {
    "3306": "mysql",
    "5432": "postgres",
    "6379": "redis",
    "4200": "angular",
    "4321": "astro",
    "5000": "flask",
    "5173": "vite",
    "6006": "storybook",
    "8000": "uvicorn",
    "8787": "wrangler",
}


def common_meaning(name: str) -> str | None:
    if name in WORKFLOW_WORDS:
        return "a word of GitHub Actions"
    if name in TRADE_TERMS:
        return "a common term"
    if name in AGENT_TOOLS:
        return "the name of an agent's own tool"
    return "a name that the language or a framework gives" if OF_A_LANGUAGE.fullmatch(name) else None
