CODE = {f"{folder}/{name}": "x = 1\n" for folder in ("api", "web") for name in ("a.py", "b.py", "c.py")}
INTRO = "# Guide\n\nBe brief in all that you write.\n\n"
OUTRO = "## Style\n\nName things well.\n"
FILLER = "Then wait for the job, read its log to the end, and tell the channel what you found there. " * 10
RELEASE = f"## Releasing\n\n1. Run `make bump`.\n2. Read [the notes](docs/notes.md).\n3. {FILLER.strip()}\n\n"
POINTER = "When preparing or publishing a release, read `.agents/skills/releasing/SKILL.md`.\n\n"
BOTH = {"CLAUDE.md": "@AGENTS.md\n", "docs/notes.md": "Notes.\n"} | CODE


def guide(middle):
    return {"AGENTS.md": INTRO + middle + OUTRO}


def proposals(project, *flags):
    return project.run("trim", "--format", "json", *flags).json["proposals"]


def kinds(project):
    return [(each["kind"], each["startLine"], each["endLine"]) for each in proposals(project)]


def skills_in(*folders):
    return {f"{folder}/skills/README.md": "Our skills.\n" for folder in folders}


def lost(project):
    return project.run("diff", "HEAD", "--format", "json").json["guarantees"]["lost"]
