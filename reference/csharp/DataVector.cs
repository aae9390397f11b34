namespace MachineLearning
{
    /// <summary>One row. The article uses this class without listing it.</summary>
    public class DataVector<T>
    {
        public DataVector(int dimension) { Data = new T[dimension]; }

        public T[] Data { get; private set; }
        public string Label { get; set; }
        public int Dimension { get { return Data.Length; } }
    }
}
