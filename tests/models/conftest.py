from importlib.util import find_spec

# The default tests need no PyTorch. docs/training.md says how to run these.
collect_ignore = [] if find_spec("ultralytics") else ["test_training.py"]
