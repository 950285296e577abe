from semacheck.cli.main import main

main()
