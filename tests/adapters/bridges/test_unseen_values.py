"""What is said of a predict that goes wrong on a value which no row has."""

import pytest

from id3check.adapters.bridges.calls import Call, Fitted, Learned
from id3check.adapters.bridges.errors import TooSlowError
from id3check.adapters.bridges.unseen_values import tried_on_unseen_values

from .python_support import notes, reply

pytestmark = pytest.mark.more


@pytest.mark.parametrize(("accepts", "can_pass"), [({}, False), ({"values": 2}, True)])
def test_one_that_had_to_be_stopped_cannot_pass_unless_it_is_for_few_values(accepts, can_pass):
    def hang():
        raise TooSlowError("it did not end within 4 s")

    call = Call("id3(data)", lambda table: Fitted(predicts={"classify(query)": hang}))
    learned = tried_on_unseen_values(Learned(call, predict="classify(query)"), accepts)
    assert learned.predict == ""
    assert learned.has_uncalled_predict != can_pass


def test_a_subtree_in_place_of_an_answer_is_pointed_out(here):
    source = """
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names)
        def predict(tree, row):
            while isinstance(tree, dict):
                [(name, branches)] = tree.items()
                if row[name] not in branches:
                    break
                tree = branches[row[name]]
            return tree
    """
    assert "Where no branch fits, it says '<dict object>'" in notes(reply(here, source))
