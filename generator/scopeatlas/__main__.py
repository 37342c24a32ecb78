from scopeatlas.cli.main import run

run()
