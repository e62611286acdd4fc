from app.cli import main
from app.server.invocation import command

main(prog_name=command())
