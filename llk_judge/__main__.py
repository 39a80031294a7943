"""`python -m llk_judge` is `llk-judge`."""

from llk_judge.cli import main

if __name__ == "__main__":
    main()
