using System;
using System.Collections.Generic;
using System.Linq;
using Row = MachineLearning.DataVector<string>;

namespace MachineLearning
{
    /// <summary>
    /// A port of the C# article's program. GroupBy keeps the order of first appearance, which
    /// decides the order of branches, majority ties and, through rounding, ties between features.
    /// </summary>
    public class DecisionTree
    {
        DecisionNode root;

        public void Train(List<Row> rows)
        {
            root = Grow(rows, Enumerable.Range(0, rows[0].Dimension).ToList());
        }

        public string Classify(Row row)
        {
            var node = root;
            // A leaf of the class "" passes for a split here, and its index of -1 throws.
            while (string.IsNullOrEmpty(node.Label))
            {
                if (!node.Child.TryGetValue(row.Data[node.FeatureIndex], out node))
                    return "[UNKNOWN]";
            }
            return node.Label;
        }

        DecisionNode Grow(List<Row> rows, List<int> available)
        {
            var classes = rows.GroupBy(row => row.Label).ToList();
            if (available.Count == 0 || classes.Count == 1)
                return new DecisionNode { Label = classes.OrderByDescending(c => c.Count()).First().Key };

            int best = BestFeature(rows, available);
            var remaining = available.Where(feature => feature != best).ToList();
            var split = new DecisionNode { FeatureIndex = best };
            foreach (var branch in rows.GroupBy(row => row.Data[best]))
                split.Child[branch.Key] = Grow(branch.ToList(), remaining);
            return split;
        }

        // The first feature stands, constant or not, unless another has a higher positive gain.
        int BestFeature(List<Row> rows, List<int> available)
        {
            int best = available[0];
            double highest = 0, before = ComputeShannon(rows);
            foreach (int feature in available)
            {
                double after = 0;
                foreach (var branch in rows.GroupBy(row => row.Data[feature]))
                    after += (double)branch.Count() / rows.Count * ComputeShannon(branch.ToList());
                if (before - after > highest)
                {
                    highest = before - after;
                    best = feature;
                }
            }
            return best;
        }

        double ComputeShannon(List<Row> rows)
        {
            double bits = 0;
            foreach (var sameClass in rows.GroupBy(row => row.Label))
            {
                double share = (double)sameClass.Count() / rows.Count;
                bits -= share * Math.Log(share, 2);
            }
            return bits;
        }
    }
}
