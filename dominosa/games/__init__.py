"""Domino games for the table: deals, matches, computer players and simulations."""

from dominosa.games.deal import Deal, new_deal
from dominosa.games.match import Match
from dominosa.games.moves import Action, IllegalMoveError, Move
from dominosa.games.players import computer_player
from dominosa.games.records import read_match, write_match
from dominosa.games.simulation import Rate, Simulation, simulate
from dominosa.games.state import Event, Outcome, Player, View

__all__ = [
    "Action",
    "Deal",
    "Event",
    "IllegalMoveError",
    "Match",
    "Move",
    "Outcome",
    "Player",
    "Rate",
    "Simulation",
    "View",
    "computer_player",
    "new_deal",
    "read_match",
    "simulate",
    "write_match",
]
