import sys
from multiprocessing import freeze_support

from companion_app.ui.voice import speaker

# A download has no Python to run the speaker or the online game's workers with, so the app starts itself again.
if sys.argv[1:] == [speaker.ARGUMENT]:
    speaker.main()
else:
    from companion_app.cli.main import main

    freeze_support()
    main()
