"""A function in the textbooks' form. It splits on the columns in order, so it is no ID3."""

TEXTBOOK = """
def createTree(dataSet, labels):
    classes = [row[-1] for row in dataSet]
    if len(set(classes)) == 1 or not labels:
        return max(sorted(classes), key=classes.count)
    name = labels.pop(0)
    values = {row[0] for row in dataSet}
    return {name: {v: createTree([r[1:] for r in dataSet if r[0] == v], labels[:]) for v in values}}
"""
