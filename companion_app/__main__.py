from multiprocessing import freeze_support

from companion_app.cli.main import main

freeze_support()  # in a download, the online game's workers start here too
main()
