"""Which names mark a value as secret, and which values can be one."""

import re
from functools import lru_cache

from scopeatlas.parse.credentials import UNBROKEN, looks_random

# Every secret name holds one of these, so a plain search for them finds all candidates.
NAME_STEMS = (b"token", b"key", b"secret", b"pass", b"pwd", b"bearer", b"auth", b"credential", b"cookie")
# "Password" in other languages. The first are found in ASCII text by their start, and the rest as they are.
FOREIGN_STEMS = b"kennw,contrase,senha,wachtw,l?senord,salasana,heslo,adgangsk,kata s,parola,mot de p".split(b",")
FOREIGN_PASSWORDS = """hasło jelszó şifre khẩu пароль κωδικός パスワード 暗証番号 密码 密碼 口令 비밀번호 암호
    المرور סיסמה पासवर्ड รหัสผ่าน""".split()
FOREIGN_KEYS = "токен ключ トークン キー シークレット 密钥 秘钥 金鑰 令牌 토큰".split()
PASSWORD_WORD = re.compile(
    r"pass(?:wor[dt]|wd|ord|phrase|code)s?|mot de passe|kennwort|contrase[ñn]a|senha|wachtwoord|lösenord"
    rf"|salasana|heslo|adgangskode|kata sandi|parola|{'|'.join(FOREIGN_PASSWORDS)}",
    re.I,
)
SECRET_WORD = re.compile(
    r"token|key|secret|passw|passphrase|pwd|bearer|auth|credential|^(?:set-)?cookie$"
    r"|(?:db|sql|pg|smtp|mail|redis|admin|user|ftp|ssh|store)_?pass$"
)
# Words that merely contain one of those, and names whose value is known not to be the secret itself.
HARMLESS = re.compile(
    r"author(?!i[sz])|key(?:board|word|frame|map|bind|stroke|down|up|press|code)|(?:mon|hot|tur)key|tokeni[sz]"
    r"|(?:max|input|output|total|prompt|completion|budget|num)[\w-]{0,12}tokens"
    r"|^.*[_-](?:file|path|dir|env[_-]var)$"
)
# A name that makes its value a secret even after a colon, where `key` or `auth` alone are mostly prose or code.
STRONG_NAME = re.compile(
    r"(?:passw(?:or)?d|passphrase|(?:_|store|key)pass|pwd|secret|token|authorization|credentials?|[_-]key|-auth|x-auth[\w-]*"
    r"|(?:api|access|secret|private|signing|license|encryption|master|auth|account) ?key)$"
)
# Tables of which every value is hidden, whatever its name.
VALUE_TABLE = re.compile(
    r"env|environment|(?:http|request|custom|extra|default|additional)?[_-]?headers"
    r"|secrets|credentials|passwords|api[_-]?keys"
)
# A variable, template, placeholder or document, which stands for a secret and is not one.
REFERENCE = re.compile(
    r"\$\{?[A-Z_][A-Z0-9_]*\}?[\\.,;)]*$|\$\{\{|\$\(|\{|<[^>]*(?:>|$)|\.\.\.|\*+$|\[REDACTED|=|\\$"
    r"|@?[\w./-]+\.mdc?[.,;)]*$"
)
# A path has a known start, a final slash or an extension. A dotted password has none of a file's extensions.
PATH = re.compile(
    r"(?:\.{1,2}|~|\$HOME|/(?:etc|var|run|usr|home|opt|tmp|root|mnt|path))/[\w./@*-]*+|(?:/[a-z]++)++"
    r"|[\w.@-]++/[\w./@*\[\]-]*(?:/|[\w*\]]\.[a-z]{1,5}|/\.[a-z.]++)"
    r"|[\w.-]+\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|sh|json|ya?ml|toml|txt|pem|env)|\.env[\w.]*+",
    re.ASCII,
)
PLACE_IN_FILE = re.compile(r"(?:[:#][\w-]++)?[.,;:)]*+$")
# `getToken()`, or a variable such as `GITHUB_TOKEN`.
SYMBOL = re.compile(r"[A-Za-z_.]++\(\)|[A-Z][A-Za-z]++::\w++|(?:[A-Z][A-Z0-9]*+_)++(?:TOKEN|KEY|SECRET|PASSWORD)")
PLAIN_WORDS = frozenset(
    """a an and any are as async auth authentication await bool boolean bytes false flag for from if in inherit int is
    lambda new nil none not null number of on option optional or read required scheme str string the to token tokens
    true undefined when with write""".split()
)
LETTERS_AND_DIGITS = re.compile(r"(?<![A-Za-z0-9])(?=[A-Za-z]*+[0-9])(?=[0-9]*+[A-Za-z])[A-Za-z0-9]{6}")
TERM_OR_PATH = re.compile(
    r"(?:oauth|auth|sha|base|argon|aes|rsa|utf|ed|pbkdf|uuidv?|u?int|float|erc|chacha|secp|bytes)\d|\d+[a-z]+$"
    r"|[#./~$]|--|.*(?:\.[a-z]{1,5}$|[(<]|://)",
    re.I,
)


@lru_cache(maxsize=4096)
def is_secret_name(name: str) -> bool:
    rest = HARMLESS.sub("", name[-200:].lower())
    return bool(SECRET_WORD.search(rest) or PASSWORD_WORD.search(rest))


def is_strong_name(name: str) -> bool:
    return STRONG_NAME.search(name[-200:].lower()) is not None and is_secret_name(name)


@lru_cache(maxsize=4096)
def is_value_table(name: str) -> bool:
    return VALUE_TABLE.fullmatch(name.lower()) is not None


def is_stand_in(value: str) -> bool:
    return REFERENCE.match(value) is not None or value.lower() in PLAIN_WORDS or _says_where(value)


def _says_where(value: str) -> bool:
    """A path or a symbol tells where a secret is kept or handled, and is a claim to check."""
    name = PLACE_IN_FILE.sub("", value) if len(value) < 200 else ""
    if SYMBOL.fullmatch(name) or SYMBOL.fullmatch(value):
        return True
    return PATH.fullmatch(name) is not None and not any(map(looks_random, UNBROKEN.findall(value)))


def is_password_like(word: str) -> bool:
    """The test for a word that only prose or a table connects with a secret's name."""
    return LETTERS_AND_DIGITS.search(word) is not None and not TERM_OR_PATH.match(word) and not is_stand_in(word)
