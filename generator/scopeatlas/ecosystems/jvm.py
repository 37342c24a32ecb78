"""Gradle and Maven."""

import re
from collections.abc import Iterator, Sequence

from scopeatlas.ecosystems.ecosystem import Arguments, Dependency, Ecosystem, Need, Word
from scopeatlas.ecosystems.project import Listing, Noun, Project
from scopeatlas.model import paths

QUOTED = re.compile(r"""["']([^"'\n]++)["']""")
# Projects that are found by code, or added by a plugin, cannot be read.
COMPUTED = re.compile(r"\$|\b(?:for|each\w*|forEach|def|fun|apply)\b|include ?\(? ?[a-z]")
COMMENT = re.compile(r"^[ \t]*+//.*+", re.M)
PLUGIN = re.compile(r"""(?:\bid[( ]|\bplugin ?[:=] ?|\balias\(libs\.plugins\.)["']?(?:[\w-]++\.)*+([a-z]++)""")
GRADLE_SETTINGS = ("settings.gradle.kts", "settings.gradle")
INCLUDED_BUILD = re.compile(r"""\bincludeBuild[( ]++["']([^"'\n]++)""")
GRADLE_TASK = re.compile(
    r"""(?:\b(?:register\w*+|create|task)(?:<[\w.]++>)?\(\s*+["']|^task |\bval (?=\w++ by tasks))([\w-]++)""", re.M
)
FOR_OTHERS = re.compile(r"\b(?:sub|all)projects\b|^[ \t]*+(?:project|configure)\(", re.M)
JAVA_VERSION = re.compile(
    r"JavaLanguageVersion\.of\((\d+)|jvmToolchain\((\d+)|<(?:(?:java|jdk)\.version|maven\.compiler\.release)>(\d\d)<"
)
RELEASE_LINE = re.compile(r"^[ \t]*+[\w.]*?(?:Compatibility|options\.release)(?: = |\.set\()(.*+)", re.M)
RELEASE = re.compile(r"(?:^['\"]?|VERSION_)(?:1[._])?(\d++)")
APPLIED_SCRIPT = re.compile(r"""\bapply[( ]from ?[:=] ?["'](?:\$\{?rootDir\}?/)?([\w./-]++)""")
GRADLE_VERSION = re.compile(r"^distributionUrl=.*/gradle-(\d[\d.]*+)-", re.M)
SPRING_BOOT = re.compile(
    r"""org\.springframework\.boot["']\)? version ["']([\d.]+)"""
    r"|spring-boot-starter-parent</artifactId>\s*+<version>([\d.]+)"
)
KOTLIN_VERSION = re.compile(
    r"""(?:^kotlin *+= *+"|\bkotlin(?:V|_v)ersion *+= *+["']|kotlin\("[\w.]++"\) version "|<kotlin\.version>)"""
    r"(\d[\d.]*+)",
    re.M,
)
VERSIONS = {"java": JAVA_VERSION, "kotlin": KOTLIN_VERSION, "spring-boot": SPRING_BOOT, "gradle": GRADLE_VERSION}


def _gradle_projects(project: Project, path: str) -> Listing:
    text = COMMENT.sub("", project.tree.read_text(path))
    names, is_open = {*_included(text), "buildSrc"}, bool(COMPUTED.search(text))
    for build in INCLUDED_BUILD.findall(text):
        files = (paths.normalize(paths.parent(path), f"{build}/{name}") for name in GRADLE_SETTINGS)
        own, name = "".join(map(project.tree.read_text, filter(None, files))), paths.basename(build)
        names |= {name, *(f"{name}:{member}" for member in _included(own))}
        is_open = is_open or bool(COMPUTED.search(own))
    return Listing(path, frozenset(names), is_open=is_open)


def _included(settings: str) -> set[str]:
    included = (name.strip(":").replace("/", ":").split(":") for name in QUOTED.findall(settings))
    return {":".join(steps[:end]) for steps in included for end in range(1, len(steps) + 1)}


def _gradle_tasks(project: Project, path: str) -> Listing:
    return Listing(path, frozenset(GRADLE_TASK.findall(project.tree.read_text(path))), is_open=True)


def _maven_modules(project: Project, path: str) -> Listing:
    own = re.sub(r"(?s)<parent>.*?</parent>", "", project.tree.read_text(path), count=1)
    steps = paths.parent(path).split("/")
    folders = ("/".join(steps[start:]) for start in range(len(steps)))
    return Listing(path, frozenset([*re.findall(r"<artifactId>([^<]++)", own)[:1], *folders]))


def _maven_profiles(project: Project, path: str) -> Listing:
    text = re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", project.tree.read_text(path))
    return Listing(path, frozenset(re.findall(r"<id>([^<]++)", text)))


GRADLE_PROJECT = Noun("project", GRADLE_SETTINGS, _gradle_projects)
# Convention plugins and applied scripts define tasks too.
TASK = Noun(
    "task", ("*.gradle.kts", "*.gradle", "*Plugin.kt", "*Plugin.java", "*Plugin.groovy"), _gradle_tasks, "repository"
)
OWN_TASK = Noun("task", ("build.gradle.kts", "build.gradle"), _gradle_tasks, "folder")
MODULE = Noun("module", ("pom.xml",), _maven_modules, "repository")
PROFILE = Noun("profile", ("pom.xml",), _maven_profiles, "repository")


def _needs(project: Project, words: Sequence[str]) -> Iterator[Need]:
    if "gradle" in words[0]:
        arguments = Arguments(
            words, ("-p", "--project-dir", "--tests", "-x", "--args", "--configuration", "--dependency")
        )
        for position, text in arguments.operands:
            owner, _, task = text.lstrip(":").rpartition(":")
            if owner:
                yield Need(GRADLE_PROJECT, Word(position, owner), folder=arguments.value("-p", "--project-dir"))
            # A plugin names its tasks after itself, as in `spotlessApply`.
            is_like_a_plugins = re.split("[A-Z]", task)[0] in project.derive(_words_of_plugins)
            yield Need(TASK, Word(position, task), "harmless", may_be_provided=is_like_a_plugins)
            if owner and not is_like_a_plugins and not _may_be_handed_down(project, task):
                folder = paths.join(arguments.value("-p", "--project-dir") or paths.ROOT, owner.replace(":", "/"))
                yield Need(OWN_TASK, Word(position, task), "harmless", folder)
        return
    arguments = Arguments(words, ("-pl", "--projects", "-P"))
    for position, text in (name for value in arguments.values("-pl", "--projects") for name in value.split()):
        yield Need(MODULE, Word(position, text.rpartition(":")[2].lstrip("!-").removeprefix("./").rstrip("/")))
    attached = (Word(value.position, flag[2:]) for flag, value in arguments.options if flag.startswith("-P"))
    # A parent that is not in the repository may define a profile.
    yield from (
        Need(PROFILE, name, "harmless") for value in (*arguments.values("-P"), *attached) for name in value.split()
    )


def _may_be_handed_down(project: Project, task: str) -> bool:
    """By a convention plugin, an applied script, or a project that configures others."""
    files = (one.path for one in project.definers(TASK).get(task, ()))
    return any(
        paths.basename(path) not in OWN_TASK.files or FOR_OTHERS.search(project.tree.read_text(path)) for path in files
    )


def _words_of_plugins(project: Project) -> set[str]:
    texts = map(project.tree.read_text, project.own(*TASK.files))
    return {word for text in texts for word in PLUGIN.findall(text)} - {"build", "test", "publish"}


def _dependencies(project: Project, path: str) -> Iterator[Dependency]:
    text = project.tree.read_text(path)
    scripts = (paths.normalize(paths.parent(path), script) for script in APPLIED_SCRIPT.findall(text))
    text = COMMENT.sub("", "\n".join([text, *map(project.tree.read_text, filter(None, scripts))]))
    for name, pattern in VERSIONS.items():
        yield from (Dependency(path, name, "".join(groups)) for groups in pattern.findall(text))
    # Any later JDK compiles for that release.
    for line in RELEASE_LINE.findall(text):
        yield from (Dependency(path, "java", f">={release}") for release in RELEASE.findall(line))


ECOSYSTEM = Ecosystem(
    ("gradle", "gradlew", "gradlew.bat", "mvn", "mvnw"),
    _needs,
    ("pom.xml", "build.gradle", "build.gradle.kts", "gradle-wrapper.properties", "libs.versions.toml"),
    _dependencies,
)
