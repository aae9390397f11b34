using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Text;
using MachineLearning;
using Row = MachineLearning.DataVector<string>;

/// <summary>
/// Puts the C# article's program, port or listing, behind the protocol. Requests come through
/// plain_lines.py. The program keeps its tree and its entropy private, hence the reflection.
/// </summary>
static class Adapter
{
    const BindingFlags Private = BindingFlags.Instance | BindingFlags.NonPublic;
    const string NoAnswer = "[UNKNOWN]";

    static void Main()
    {
        for (string head; (head = Console.ReadLine()) != null;)
        {
            int[] numbers = head.Split(' ').Select(int.Parse).ToArray();
            string[] names = ReadCells();
            var rows = ReadRows(numbers[1], names.Length - 1);
            var queries = ReadRows(numbers[2], names.Length - 1);
            string fields;
            try { fields = Answer(names, rows, queries); }
            catch (Exception failure) { fields = ErrorField(failure); }
            Console.WriteLine("{\"id\":" + numbers[0] + "," + fields + "}");
        }
    }

    static string Answer(string[] names, List<Row> rows, List<Row> queries)
    {
        var model = new DecisionTree();
        model.Train(rows);
        var root = (DecisionNode)typeof(DecisionTree).GetFields(Private).Single().GetValue(model);
        var entropy = (double)typeof(DecisionTree).GetMethod("ComputeShannon", Private)
            .Invoke(model, new object[] { rows });
        bool markerIsAClass = rows.Any(row => row.Label == NoAnswer);
        var predictions = queries.Select(query => Predict(model, query, markerIsAClass));
        var runtime = Type.GetType("Mono.Runtime")
            .GetMethod("GetDisplayName", BindingFlags.Static | BindingFlags.NonPublic | BindingFlags.Public);
        return "\"tree\":" + NodeJson(root, names)
            + ",\"predictions\":[" + string.Join(",", predictions) + "]"
            + ",\"entropy\":" + entropy.ToString("G17", CultureInfo.InvariantCulture)
            + ",\"native\":" + Quote(Native(root, ""))
            + ",\"version\":" + Quote("Mono " + runtime.Invoke(null, null).ToString().Split(' ')[0]);
    }

    static string Predict(DecisionTree model, Row query, bool markerIsAClass)
    {
        try
        {
            string label = model.Classify(query);
            return label == NoAnswer && !markerIsAClass ? "null" : Quote(label);
        }
        catch (Exception failure) { return "{" + ErrorField(failure) + "}"; }
    }

    static string NodeJson(DecisionNode node, string[] names)
    {
        if (node.FeatureIndex < 0) return "{\"label\":" + Quote(node.Label) + "}";
        var branches = node.Child.Select(pair => Quote(pair.Key) + ":" + NodeJson(pair.Value, names));
        return "{\"feature\":" + Quote(names[node.FeatureIndex])
            + ",\"branches\":{" + string.Join(",", branches) + "}}";
    }

    // The form in which the article prints its tree.
    static string Native(DecisionNode node, string indent)
    {
        if (node.FeatureIndex < 0) return "{\"Label\": " + Quote(node.Label) + "}";
        string deeper = indent + "  ";
        var children = node.Child.Select(pair => deeper + Quote(pair.Key) + ": " + Native(pair.Value, deeper));
        return "{\"FeatureIndex\": " + node.FeatureIndex + ", \"Child\": {\n"
            + string.Join(",\n", children) + "\n" + indent + "}}";
    }

    static string ErrorField(Exception failure)
    {
        return "\"error\":" + Quote(failure.GetType().Name + ": " + failure.Message);
    }

    static string Quote(string text)
    {
        return "\"" + string.Concat(text.Select(c =>
            c < ' ' || c > '~' || c == '"' || c == '\\' ? "\\u" + ((int)c).ToString("x4") : c.ToString())) + "\"";
    }

    static string[] ReadCells()
    {
        return Console.ReadLine().Split(',').Skip(1)
            .Select(cell => Encoding.UTF8.GetString(Convert.FromBase64String(cell))).ToArray();
    }

    static List<Row> ReadRows(int count, int features)
    {
        var rows = new List<Row>();
        while (rows.Count < count)
        {
            string[] cells = ReadCells();
            var row = new Row(features) { Label = cells.ElementAtOrDefault(features) };
            Array.Copy(cells, row.Data, features);
            rows.Add(row);
        }
        return rows;
    }
}
