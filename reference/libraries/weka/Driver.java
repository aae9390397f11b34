import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import weka.classifiers.trees.Id3;
import weka.core.Attribute;
import weka.core.FastVector;
import weka.core.Instance;
import weka.core.Instances;

/** Puts Weka's Id3 behind the protocol. Requests come through plain_lines.py. */
public class Driver {
    static final BufferedReader INPUT = new BufferedReader(new InputStreamReader(System.in));

    public static void main(String[] arguments) throws IOException {
        for (String head; (head = INPUT.readLine()) != null; ) {
            String[] numbers = head.split(" ");
            String[] names = readRows(1).get(0);
            List<String[]> rows = readRows(Integer.parseInt(numbers[1]));
            List<String[]> queries = readRows(Integer.parseInt(numbers[2]));
            String fields;
            try {
                fields = answer(names, rows, queries);
            } catch (Exception failure) {
                fields = errorField(failure);
            }
            System.out.println("{\"id\":" + numbers[0] + "," + fields + "}");
        }
    }

    static String answer(String[] names, List<String[]> rows, List<String[]> queries) throws Exception {
        Instances table = declare(names, rows);
        for (String[] row : rows) table.add(instance(table, row));
        Id3 model = new Id3();
        long start = System.nanoTime();
        model.buildClassifier(table);
        double seconds = (System.nanoTime() - start) / 1e9;
        StringJoiner predictions = new StringJoiner(",", "[", "]");
        for (String[] query : queries) {
            try {
                predictions.add(label(table, model.classifyInstance(instance(table, query))));
            } catch (Exception failure) {
                predictions.add("{" + errorField(failure) + "}");
            }
        }
        // fit_seconds is for the benchmark; the judge ignores keys that it does not know.
        return "\"tree\":" + node(table, model) + ",\"predictions\":" + predictions
                + ",\"native\":" + quote(model.toString()) + ",\"fit_seconds\":" + seconds
                + ",\"version\":" + quote(weka.core.Version.VERSION);
    }

    /** Each column declares its values in sorted order, which is what decides Weka's ties. */
    static Instances declare(String[] names, List<String[]> rows) {
        FastVector attributes = new FastVector();
        for (int i = 0; i < names.length; i++) {
            int column = i;
            FastVector values = new FastVector();
            rows.stream().map(row -> row[column]).distinct()
                    .sorted((a, b) -> Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray()))
                    .forEach(values::addElement);
            // Weka refuses a class that is declared with one value. No row has this second one.
            if (column == names.length - 1 && values.size() == 1) values.addElement(values.elementAt(0) + "'");
            attributes.addElement(new Attribute(names[column], values));
        }
        Instances table = new Instances("case", attributes, rows.size());
        table.setClassIndex(names.length - 1);
        return table;
    }

    static Instance instance(Instances table, String[] cells) {
        Instance instance = new Instance(table.numAttributes());
        instance.setDataset(table);
        for (int column = 0; column < cells.length; column++) instance.setValue(column, cells[column]);
        return instance;
    }

    static String node(Instances table, Id3 model) throws ReflectiveOperationException {
        Attribute split = (Attribute) field(model, "m_Attribute");
        if (split == null) return "{\"label\":" + label(table, (double) field(model, "m_ClassValue")) + "}";
        Id3[] children = (Id3[]) field(model, "m_Successors");
        StringJoiner branches = new StringJoiner(",", "{", "}");
        for (int i = 0; i < children.length; i++) branches.add(quote(split.value(i)) + ":" + node(table, children[i]));
        return "{\"feature\":" + quote(split.name()) + ",\"branches\":" + branches + "}";
    }

    static Object field(Id3 model, String name) throws ReflectiveOperationException {
        Field field = Id3.class.getDeclaredField(name);
        field.setAccessible(true);
        return field.get(model);
    }

    static String label(Instances table, double code) {
        return Instance.isMissingValue(code) ? "null" : quote(table.classAttribute().value((int) code));
    }

    static String errorField(Exception failure) {
        return "\"error\":" + quote(failure.getClass().getSimpleName() + ": " + failure.getMessage());
    }

    static String quote(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char c : text.toCharArray()) {
            if (c < ' ' || c > '~' || c == '"' || c == '\\') json.append(String.format("\\u%04x", (int) c));
            else json.append(c);
        }
        return json.append('"').toString();
    }

    static List<String[]> readRows(int count) throws IOException {
        List<String[]> rows = new ArrayList<>();
        while (rows.size() < count) {
            rows.add(Arrays.stream(INPUT.readLine().split(",", -1)).skip(1)
                    .map(cell -> new String(Base64.getDecoder().decode(cell), StandardCharsets.UTF_8))
                    .toArray(String[]::new));
        }
        return rows;
    }
}
