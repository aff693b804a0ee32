"""Scales as questionnaires print them, worst first. A dash is a step that nobody chose."""

import pytest

from bayesrank_gui.tables.cells.answers import (
    answer_key,
    format_1_scale,
    known_scale,
    says_how_much,
)
from bayesrank_gui.tables.cells.cell import State, read_cell
from bayesrank_gui.tables.guess.details.orders import likely_order
from bayesrank_gui.tables.layout import Layout

CERTAIN = """\
Strongly disagree|Moderately disagree|Slightly disagree|\
Slightly agree|Moderately agree|Strongly agree
Strongly disagree|-|-|Slightly agree|Moderately agree|Strongly agree
Dislike extremely|Dislike very much|-|Dislike slightly|Neither like nor dislike|\
Like slightly|Like moderately|Like very much|Like extremely
Very difficult|Somewhat difficult|Neither easy nor difficult|Somewhat easy|Very easy
Definitely not|Probably not|Might or might not|Probably yes|Definitely yes
Not safe at all|Not very safe|Fairly safe|Very safe
No|Yes, somewhat|Yes, definitely
No|Partly|Yes
Below expectations|Meets expectations|Exceeds expectations
Loss|Win
Not valuable|Valuable|Invaluable
L|D|W
D|E|V
Missed|Made
Late|On time
Died|Survived
Failure|Success
NG|OK
Nada satisfecho|Poco satisfecho|Satisfecho|Muy satisfecho
Nunca|Casi nunca|A veces|Casi siempre|Siempre
Discordo totalmente|Discordo parcialmente|Não concordo nem discordo|\
Concordo parcialmente|Concordo totalmente
Muito insatisfeito(a)|Insatisfeito(a)|Indiferente|Satisfeito(a)|Muito satisfeito(a)
Não Atende|Atende Parcialmente|Atende Totalmente
Péssimo|Ruim|Regular|Bom|Ótimo
Pas du tout satisfait(e)|Plutôt pas satisfait(e)|Plutôt satisfait(e)|Tout à fait satisfait(e)
Pas du tout utile|Peu utile|Assez utile|Très utile
Trifft gar nicht zu|Trifft eher nicht zu|Teils/teils|Trifft eher zu|Trifft voll zu
Unwichtig|Weniger wichtig|Wichtig|Sehr wichtig
Decisamente no|Più no che sì|Più sì che no|Decisamente sì
Per niente soddisfatto|Poco soddisfatto|Abbastanza soddisfatto|Molto soddisfatto
Helemaal mee oneens|Mee oneens|Neutraal|Mee eens|Helemaal mee eens
zdecydowanie nieważne|raczej nieważne|trudno powiedzieć|raczej ważne|bardzo ważne
zdecydowanie się nie zgadzam|raczej się nie zgadzam|raczej zgadzam się|zdecydowanie zgadzam się
zdecydowanie nie|raczej nie|trudno powiedzieć|raczej tak|zdecydowanie tak
Rozhodně nesouhlasím|Spíše nesouhlasím|Spíše souhlasím|Rozhodně souhlasím
Vůbec nesouhlasím|Spíše nesouhlasím|Spíše souhlasím|Zcela souhlasím
Mycket missnöjd|Ganska missnöjd|Varken nöjd eller missnöjd|Ganska nöjd|Mycket nöjd
Kesinlikle katılmıyorum|Katılmıyorum|Kararsızım|Katılıyorum|Kesinlikle katılıyorum
Sangat tidak setuju|Tidak setuju|Kurang setuju|Setuju|Sangat setuju
Rất không hài lòng|Không hài lòng|Bình thường|Hài lòng|Rất hài lòng
Совсем не согласен|Скорее не согласен|Скорее согласен|Полностью согласен
Ні|Скоріше ні|Скоріше так|Так
非常不满意|不满意|一般|满意|非常满意
全くそう思わない|あまりそう思わない|どちらともいえない|ややそう思う|とてもそう思う
不満|やや不満|普通|やや満足|満足
전혀 그렇지 않다|그렇지 않다|보통이다|그렇다|매우 그렇다
매우 그렇지 않다|그렇지 않다|보통이다|그렇다|매우 그렇다
매우 불만족|불만족|보통|만족|매우 만족""".splitlines()

IN_DOUBT = """\
Yes, very rude|Yes, somewhat rude|No, not at all rude
Extremely difficult|Very difficult|Slightly difficult|Not at all difficult
Very difficult|Somewhat|Not at all
Never again|Poor|Average|Good|Excellent
Very worried|Somewhat worried|Not at all worried
Not at all crunchy|Slightly crunchy|Very crunchy|Extremely crunchy
Very unscientific|Unscientific|Scientific|Very scientific
Nada|Poco|Bastante|Mucho
Nada útil|Poco útil|Útil|Bastante útil|Muy útil
Low|Medium|High
Review score|Good|Very good|Fabulous|Superb|Exceptional
-2 awful|-1 weak|0 so so|1 nice|2 grand""".splitlines()


def scale_of(answers, find=known_scale):
    return find(dict.fromkeys(map(answer_key, sorted(answers)), 20), complete=True)


@pytest.mark.parametrize("line", CERTAIN)
def test_a_usual_scale_is_read_in_its_printed_order(line):
    steps = line.split("|")
    places = {answer: place for place, answer in enumerate(steps) if answer != "-"}
    scale = scale_of(places)
    assert {answer: scale.level_of.get(answer_key(answer)) for answer in places} == places
    assert scale.size == len(steps)


@pytest.mark.parametrize("line", IN_DOUBT)
def test_a_doubtful_scale_is_left_to_the_user(line):
    answers = line.split("|")
    scale = scale_of(answers)
    assert scale is None or not scale.level_of.keys() >= set(map(answer_key, answers))


@pytest.mark.parametrize("line", [*CERTAIN, *IN_DOUBT])
def test_the_order_that_is_offered_is_the_sensible_one(line):
    answers = [answer for answer in line.split("|") if answer != "-"]
    for given in (answers, answers[::-1]):
        assert likely_order(given, Layout(roles=())) == answers


@pytest.mark.parametrize("header", ["Won", "Late", "D or E", "Very", "Not", "Good Omens"])
def test_a_header_or_a_name_is_no_answer_on_a_scale(header):
    assert known_scale({answer_key(header): 1}) is None


@pytest.mark.parametrize("text", ["Não se aplica", "nie wiem", "Sans avis", "わからない"])
def test_not_knowing_is_no_answer(text):
    assert read_cell(text).state is State.NO_ANSWER


def test_format_1_does_not_learn_new_scales():
    assert scale_of(["Loss", "Win"], format_1_scale) is None


def test_a_step_that_nobody_chose_is_saved():
    levels = scale_of(["Strongly disagree", "Slightly agree", "Moderately agree"]).levels
    layout = Layout(roles=(), answers=levels)
    assert () in levels
    assert Layout.model_validate_json(layout.model_dump_json()).answers == levels


@pytest.mark.parametrize(
    ("line", "is_amount"),
    [("Nunca|A veces|Siempre", True), ("Tidak|Ya", True), ("NG|OK", False), ("Hard|Easy", False)],
)
def test_only_answers_that_say_how_much_take_their_direction_from_the_header(line, is_amount):
    assert says_how_much(scale_of(line.split("|")).level_of) is is_amount
