from companion_app.cli.main import main

main()
