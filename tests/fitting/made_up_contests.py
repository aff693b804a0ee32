"""Made-up tables of games, places and ballots in several languages, and tables that look alike."""

import numpy as np
import pandas as pd

from tests.fitting.made_up import Maker

# In each language: the date, the two sides, their scores, the scores at half time, the score in one
# cell, the winner, the loser, a side's own row, and a race. The guesser knows no Swahili or Basque.
_HEADERS = """
Date|Home|Away|Home goals|Away goals|HT home|HT away|Score|Winner|Loser|Team|Opponent|Result|Race|Driver|Position|Grid|Choice
date|team1|team2|score1|score2|half1|half2|result|winner|loser|team|opp|result|event|athlete|place|seed|Preference
Played|Player A|Player B|Points A|Points B|1st half A|1st half B|Final score|Won by|Lost by|Player|Against|Outcome|Heat|Name|Finish|Lane|Rank
Datum|Heim|Gast|Tore Heim|Tore Gast|Halbzeit Heim|Halbzeit Gast|Ergebnis|Sieger|Verlierer|Mannschaft|Gegner|Ergebnis|Rennen|Fahrer|Platz|Startplatz|Wahl
Fecha|Local|Visitante|Goles local|Goles visitante|Descanso local|Descanso visitante|Resultado|Ganador|Perdedor|Equipo|Rival|Resultado|Carrera|Piloto|Puesto|Parrilla|Opción
Date|Domicile|Extérieur|Buts domicile|Buts extérieur|Mi-temps domicile|Mi-temps extérieur|Score|Vainqueur|Perdant|Équipe|Adversaire|Résultat|Course|Pilote|Classement|Grille|Choix
Data|Mandante|Visitante|Gols mandante|Gols visitante|Intervalo mandante|Intervalo visitante|Placar|Vencedor|Perdedor|Time|Adversário|Resultado|Corrida|Piloto|Posição|Largada|Escolha
Data|Casa|Ospite|Gol casa|Gol ospite|Primo tempo casa|Primo tempo ospite|Risultato|Vincitore|Perdente|Squadra|Avversario|Risultato|Gara|Pilota|Posizione|Partenza|Scelta
Datum|Thuis|Uit|Doelpunten thuis|Doelpunten uit|Rust thuis|Rust uit|Uitslag|Winnaar|Verliezer|Ploeg|Tegenstander|Uitslag|Wedstrijd|Naam|Plaats|Start|Keuze
Дата|Хозяева|Гости|Голы хозяев|Голы гостей|1 тайм хозяева|1 тайм гости|Счёт|Победитель|Проигравший|Команда|Соперник|Результат|Гонка|Игрок|Место|Старт|Выбор
日期|主队|客队|主队得分|客队得分|主队半场|客队半场|比分|胜者|负者|球队|对手|结果|比赛|选手|名次|起跑|志愿
Tarehe|Wenyeji|Wageni|Mabao wenyeji|Mabao wageni|Mapumziko wenyeji|Mapumziko wageni|Matokeo|||||||||||
Data|Etxekoa|Kanpokoa|Golak 1|Golak 2|Atsedena 1|Atsedena 2|Emaitza|||||||||||
"""  # noqa: E501
_PARTS = "date home away for against half_for half_against score winner loser own opponent result"
_PARTS += " race runner place start choice"
LANGUAGES = [
    dict(zip(_PARTS.split(), row.split("|"), strict=False)) for row in _HEADERS.strip().splitlines()
]
_LOOK_ALIKES = [
    ("Origin", "Destination", "Passengers", "Seats"),
    ("From", "To", "Distance", "Minutes"),
    ("Sender", "Recipient", "Words", "Attachments"),
    ("Employee", "Manager", "Age", "Tenure"),
    ("Von", "Nach", "Gleis 1", "Gleis 2"),
    ("Kutoka", "Kwenda", "Abiria", "Mizigo"),
    ("person1", "person2", "age1", "age2"),
]


class ContestMaker(Maker):
    """Each kind gives its columns as a header, a role and cells."""

    def meetings(self):
        names, size = self.words(self.random.integers(4, 20)), self.random.integers(12, 150)
        first = self.random.integers(len(names), size=size)
        second = (first + self.random.integers(1, len(names), size)) % len(names)
        strength = self.random.lognormal(0.3, 0.4, len(names))
        goals = self.random.poisson([strength[first], strength[second]])
        return names[first], names[second], goals

    def two_scores(self, said):
        home, away, goals = self.meetings()
        sides = [(said["home"], "side", home), (said["away"], "side", away)]
        scores = [(said["for"], "points", goals[0]), (said["against"], "points", goals[1])]
        early = self.random.binomial(goals, 0.45)
        halves = [(said["half_for"], None, early[0]), (said["half_against"], None, early[1])]
        return [
            sides + scores,
            [sides[0], *scores, sides[1]],
            [sides[0], scores[0], sides[1], scores[1]],
            sides + scores + halves,
            sides + halves + scores,
        ][self.random.integers(5)]

    def score_in_a_cell(self, said):
        home, away, goals = self.meetings()
        joint = self.random.choice(["-", ":", " - ", "–"])
        columns = [(said["home"], "side", home), (said["away"], "side", away)]
        score = (said["score"], "outcome", [f"{a}{joint}{b}" for a, b in goals.T])
        columns.insert(self.random.integers(1, 3), score)
        return columns

    def named_winner(self, said):
        home, away, goals = self.meetings()
        toss = np.where(self.random.random(len(home)) < 0.5, home, away)
        columns = [(said["home"], "side", home), (said["away"], "side", away)]
        columns += [(f"Toss {said['winner']}", None, toss)][: self.random.integers(2)]
        return [*columns, (said["winner"], "outcome", np.where(goals[0] >= goals[1], home, away))]

    def winner_and_loser(self, said):
        home, away, goals = self.meetings()
        winner, loser = np.where(goals[0] >= goals[1], [home, away], [away, home])
        columns = [(said["winner"], "winner", winner), (said["loser"], "loser", loser)]
        return columns[:: self.random.choice([1, 1, -1])]

    def own_rows(self, said):
        home, away, goals = self.meetings()
        lead = np.sign(goals[0] - goals[1])
        return [
            (said["own"], "item", np.append(home, away)),
            (said["opponent"], "opponent", np.append(away, home)),
            (said["result"], "outcome", np.array(list("LDW"))[1 + np.append(lead, -lead)]),
        ]

    def orders(self, lists, size):
        merit = self.random.normal(size=(lists, size)) + np.linspace(1, -1, size)
        return merit.argsort(axis=1).argsort(axis=1) + 1

    def races(self, said):
        runners, races = self.words(self.random.integers(5, 15), 2), self.words(6)
        place, start = (self.orders(len(races), len(runners)).ravel() for _ in range(2))
        columns = [
            (said["race"], None, np.repeat(races, len(runners))),
            (said["runner"], "item", np.tile(runners, len(races))),
            (said["place"], "place", place),
        ]
        return columns + [(said["start"], None, start)][: self.random.integers(2)]

    def series(self, said):
        runners = self.words(self.random.integers(5, 25), 2)
        places = enumerate(self.orders(self.random.integers(3, 8), len(runners)), 1)
        races = [(f"{said['race']} {number}", "place", own) for number, own in places]
        return [(said["runner"], "item", runners), *races]

    def ballots(self, said):
        items = self.words(self.random.integers(4, 9))
        chosen = items[self.orders(self.random.integers(10, 80), len(items)).argsort(axis=1)]
        return [(f"{said['choice']} {n + 1}", "choice", chosen[:, n]) for n in range(3)]

    def look_alike(self, _):
        first, second, numbers = self.meetings()
        headers = _LOOK_ALIKES[self.random.integers(len(_LOOK_ALIKES))]
        cells = first, second, *(numbers * 7 + self.random.integers(20, 40, numbers.shape))
        return [(header, None, own) for header, own in zip(headers, cells, strict=True)]

    def case(self):
        said = LANGUAGES[self.random.integers(len(LANGUAGES))]
        kinds = [self.two_scores, self.two_scores, self.score_in_a_cell, self.look_alike]
        if said["winner"]:
            kinds += [self.named_winner, self.winner_and_loser, self.own_rows]
            kinds += [self.races, self.series, self.ballots]
        columns = self.random.choice(kinds)(said)
        size = len(columns[0][2])
        columns = [(said["date"], None, self.beside("date", size))][
            : self.random.integers(2)
        ] + columns
        for kind in self.random.choice(["id", "comment", "other"], self.random.integers(2)):
            columns.append(
                (self.random.choice(self.headers[None, kind]), None, self.beside(kind, size))
            )
        frame = pd.DataFrame(dict(enumerate(cells for _, _, cells in columns)))
        text = frame.to_csv(index=False, header=[header for header, _, _ in columns])
        roles = [f"{role}={n}" for n, (_, role, _) in enumerate(columns, 1) if role]
        by_hand = [part for role in roles for part in ("--column", role)]
        return {"text": text, "by_hand": by_hand} if by_hand else {"text": text, "refused": True}


def made_up_contests(count, seed=0):
    maker = ContestMaker(seed)
    return {f"made-up-contest-{number}": maker.case() for number in range(count)}
