"""The `icehouse` command with the fourth game registered: `python -m tests.fourth_game.site`."""

from games import register
from icehouse.cli import main
from tests.fourth_game.three_in_a_row import ThreeInARow

if __name__ == "__main__":
    register(ThreeInARow())
    main()
