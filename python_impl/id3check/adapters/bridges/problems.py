"""Why a call that runs may still be of no use. Any other problem is the text of an error."""


class Doubt(str):
    """A problem that may be id3check's own, and so is never held against the program."""


class Misreading(Doubt):
    """The call may be right, but its tree is not as id3check read it."""


NO_TREE = "it returned no tree over the table's words"
WRONG_ROWS = "it got an easy table wrong, which may be a bug or the wrong call"
ONE_CLASS = "as id3check reads its result, every row has the same class"
IN_TWO = "it splits in two, at one value of a feature"
AS_NUMBERS = "it takes the codes for numbers, and splits them at thresholds"

UNPROVED = Doubt(
    "no tree could be read, and predictions alone cannot show that its arguments are right"
)
LEAVES_OUT_ROWS = Doubt(
    "its tree ignores some rows: does it skip lines, or keep rows back for testing?"
)
BLANKS = Doubt(
    "some of its leaves hold 0 whatever the classes are, and among codes that would pass for one"
)
HEADER_AS_ROW = Doubt("it takes the line with the columns' names for one more row")

MISREAD = Misreading(
    "it predicts rightly, but its tree as id3check read it does not, so that reading is wrong"
)
HALF_READ = Misreading("its nodes seem to have more branches than id3check can read")
FEATURE_ABOVE = Misreading("as id3check reads it, each split has the feature of the one above")
IN_ANY_ORDER = Misreading(
    "its branches do not say their values, and their order changes with the table"
)
BY_PLACE = Misreading("its branches are numbered by their places, and do not say their values")
OWN_WORDS = Doubt(
    "its leaves say yes or no whatever the classes are, so it may know only such classes"
)
