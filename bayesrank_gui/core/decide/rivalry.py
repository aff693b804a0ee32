"""What only a ranking from games can tell, by item."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, Ints, sum_by
from bayesrank_gui.core.decide.pairings import MOST_PAIRS, telling_pairs
from bayesrank_gui.core.estimate.paired.circles import Circles
from bayesrank_gui.core.estimate.paired.league import League, Players
from bayesrank_gui.core.games import Record
from bayesrank_gui.core.ranking import Ranking
from bayesrank_gui.core.ratings import Ratings


@dataclass(frozen=True, eq=False)
class Rivalry:
    """Arrays have an entry for each item, which is NaN or −1 for one with no games."""

    _ratings: Ratings
    _ranking: Ranking
    _players: Players

    @property
    def league(self) -> League:
        return self._players.league

    @property
    def circles(self) -> Circles:
        return self.league.circles

    @property
    def edge(self) -> float:
        """Of the first side, in log odds."""
        return self.league.fit.edge if self._players.plain is None else self._players.plain_edge

    @property
    def has_first_side(self) -> bool:
        return bool(self.league.games.ground.any())

    @cached_property
    def results(self) -> Floats:
        """A row each for wins, draws and losses."""
        tally, found = self._ratings.single_ratings, np.zeros((3, len(self._ratings)))
        assert tally
        found[(2 - 2 * tally.value).astype(np.intp), tally.item] = tally.count
        return found

    @cached_property
    def strength(self) -> Floats:
        """The log odds of the rating that a method of games sorts by."""
        plain = self._players.plain
        by_kind = scipy.special.logit(self._ranking.estimate) if plain is None else plain
        return np.append(by_kind, np.nan)[self._ranking.kind]

    @cached_property
    def circle(self) -> Ints:
        return np.append(self.circles.of_player, -1)[self._player]

    @cached_property
    def schedule(self) -> Floats:
        """How much stronger its rivals were than all the others in its circle are, in log odds."""
        return np.append(self._schedules, np.nan)[self._player]

    @cached_property
    def schedule_ends(self) -> tuple[float, float]:
        """Among all the league's players, hidden or not."""
        return float(self._schedules.min()), float(self._schedules.max())

    def chance_of_winning(self, one: int, other: int) -> float:
        return self.league.chance_of_winning(self._player[[one, other]])

    def record(self, one: int, other: int) -> Record:
        ratings, items = self._ratings.among or (self._ratings, np.arange(len(self._ratings)))
        games = ratings.as_given.games
        assert games
        return games.record(int(items[one]), int(items[other]))

    def next_pairs(self, ranked: Ints, chances: Floats, top: int) -> Ints:
        """Items, a row for each pair. Circles that need linking come before any line."""
        circle = self.circle[ranked]
        if len(leaders := np.sort(np.unique(circle, return_index=True)[1])[: MOST_PAIRS + 1]) > 1:
            own = [ranked[circle == circle[leader]] for leader in leaders]
            turns = range(min(*map(len, own), MOST_PAIRS))
            return np.array([(own[0][turn], each[turn]) for turn in turns for each in own[1:]])
        return ranked[telling_pairs(self.league, self._player[ranked], chances, top)]

    @cached_property
    def _player(self) -> Ints:
        return np.append(self._players.numbers, -1)[self._ranking.kind]

    @cached_property
    def _schedules(self) -> Floats:
        league, circle, sizes = self.league, self.circles.of_player, self.circles.sizes
        others = sum_by(circle, league.strength)[circle] - league.strength
        return np.asarray(league.rivals - others / np.maximum(sizes[circle] - 1, 1))
