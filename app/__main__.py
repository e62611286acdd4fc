from app.cli import main
from app.invocation import command

main(prog_name=command())
