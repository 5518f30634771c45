import sys

from companion_app.ui.voice import speaker

# A download has no Python to run the speaker with, so the app starts itself again.
if sys.argv[1:] == [speaker.ARGUMENT]:
    speaker.main()
else:
    from companion_app.cli.main import main

    main()
