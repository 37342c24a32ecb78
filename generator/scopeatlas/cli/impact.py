"""PLACEHOLDER"""

from argparse import ArgumentParser, Namespace


def configure(parser: ArgumentParser) -> None:
    pass


def run(arguments: Namespace) -> int:
    return 2
