from pdevdb.cli import app

app(prog_name="pdevdb")
