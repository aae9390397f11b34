"""The known mechanisms by which ID3s go wrong. To add one, add an entry to a list below.

An entry says what the program does, not why, so that it is true of whatever code behaves so.
Where two explain the same faults, the earlier is named first.
"""

from id3check.explain.catalogue import choosing, leaves, predicting, shape, thresholds, whole_table

OF_REPLIES = whole_table.MECHANISMS
OF_NODES = [*choosing.MECHANISMS, *shape.MECHANISMS, *leaves.MECHANISMS, *thresholds.OF_NODES]
OF_ANSWERS = [*predicting.MECHANISMS, *thresholds.OF_ANSWERS]
