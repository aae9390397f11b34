using System.Collections.Generic;

namespace MachineLearning
{
    /// <summary>A leaf has a Label and the FeatureIndex -1; a split has children instead.</summary>
    public class DecisionNode
    {
        public string Label;
        public int FeatureIndex = -1;
        public Dictionary<string, DecisionNode> Child = new Dictionary<string, DecisionNode>();
    }
}
