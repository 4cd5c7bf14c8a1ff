from pickwise.interfaces.cli import main

main(prog_name="pickwise")
