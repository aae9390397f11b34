// An id3check adapter: one JSON request a line in, one JSON reply a line out.
// id3check.yaml compiles it for every run. Add your own .java files to the command there.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;

public class Id3Adapter {
    static Map<String, Object> answer(
            List<String> features, List<List<String>> rows, List<String> labels,
            List<List<String>> queries) throws Exception {
        // YOUR CODE HERE: call your ID3 in place of exampleId3. Every cell is text.
        // Make each node with leaf(label) or split(feature, branches).
        // To have predictions judged too, add "predictions": a list with one for each query.
        List<Example> examples = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            examples.add(new Example(features, rows.get(i), labels.get(i)));
        }
        return Map.of("tree", exampleId3(examples, features));
    }

    static Object leaf(String label) {
        return Collections.singletonMap("label", label);
    }

    /** The branches lead from each value to a node. */
    static Object split(String feature, Map<String, Object> branches) {
        return Map.of("feature", feature, "branches", branches);
    }

    // An ID3 to try it with.

    static class Example {
        final Map<String, String> cells = new TreeMap<>();
        final String label;

        Example(List<String> features, List<String> row, String label) {
            for (int i = 0; i < features.size(); i++) cells.put(features.get(i), row.get(i));
            this.label = label;
        }
    }

    static Object exampleId3(List<Example> examples, List<String> features) {
        var classes = groups(examples, e -> e.label).values();
        if (classes.size() == 1 || features.isEmpty()) {
            return leaf(Collections.max(classes, Comparator.comparing(List::size)).get(0).label);
        }
        String best = Collections.min(features, Comparator.comparing(f -> disorder(examples, f)));
        List<String> rest = new ArrayList<>(features);
        rest.remove(best);
        Map<String, Object> branches = new TreeMap<>();
        groups(examples, e -> e.cells.get(best))
                .forEach((value, part) -> branches.put(value, exampleId3(part, rest)));
        return split(best, branches);
    }

    static double disorder(List<Example> examples, String feature) {
        double sum = 0;
        for (List<Example> part : groups(examples, e -> e.cells.get(feature)).values()) {
            for (List<Example> alike : groups(part, e -> e.label).values()) {
                sum += alike.size() * Math.log((double) part.size() / alike.size());
            }
        }
        return sum;
    }

    static Map<String, List<Example>> groups(List<Example> all, Function<Example, String> keyOf) {
        Map<String, List<Example>> found = new TreeMap<>();
        for (Example e : all) found.computeIfAbsent(keyOf.apply(e), k -> new ArrayList<>()).add(e);
        return found;
    }

    // The protocol. Nothing below needs changing.

    @SuppressWarnings("unchecked")
    public static void main(String[] arguments) throws IOException {
        PrintStream replies = System.out;
        System.setOut(System.err); // what your code prints goes to the log
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = input.readLine()) != null; ) {
            var request = (Map<String, Object>) new JsonReader(line).value();
            Map<String, Object> reply = new LinkedHashMap<>();
            reply.put("id", request.get("id"));
            try {
                reply.putAll(answer(
                        (List<String>) request.get("features"),
                        (List<List<String>>) request.get("rows"),
                        (List<String>) request.get("labels"),
                        (List<List<String>>) request.get("queries")));
            } catch (Exception | StackOverflowError error) {
                reply.put("error", error + place(error));
            }
            replies.println(json(reply));
            replies.flush();
        }
    }

    /** Where the error was raised, outside Java's own library. */
    static String place(Throwable error) {
        for (StackTraceElement frame : error.getStackTrace()) {
            if (frame.getModuleName() == null) {
                return " (" + frame.getFileName() + ", line " + frame.getLineNumber()
                        + ", in " + frame.getMethodName() + ")";
            }
        }
        return "";
    }

    static String json(Object value) {
        if (value instanceof Map) {
            StringJoiner pairs = new StringJoiner(",", "{", "}");
            ((Map<?, ?>) value).forEach((k, v) -> pairs.add(json("" + k) + ":" + json(v)));
            return pairs.toString();
        }
        if (value instanceof List) {
            StringJoiner items = new StringJoiner(",", "[", "]");
            for (Object item : (List<?>) value) items.add(json(item));
            return items.toString();
        }
        if (!(value instanceof String)) return String.valueOf(value);
        StringBuilder text = new StringBuilder("\"");
        for (char c : ((String) value).toCharArray()) {
            boolean isPlain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
            text.append(isPlain ? String.valueOf(c) : String.format("\\u%04x", (int) c));
        }
        return text.append('"').toString();
    }

    /** Reads as much of JSON as a request has: objects, lists, text and whole numbers. */
    static class JsonReader {
        final String line;
        int at = 0;

        JsonReader(String line) {
            this.line = line;
        }

        Object value() {
            if (takes('"')) return text();
            if (takes('[')) {
                List<Object> items = new ArrayList<>();
                while (!takes(']')) items.add(value());
                return items;
            }
            if (takes('{')) {
                Map<Object, Object> pairs = new LinkedHashMap<>();
                while (!takes('}')) pairs.put(value(), value());
                return pairs;
            }
            int start = at;
            while (Character.isDigit(line.charAt(at))) at++;
            return Long.valueOf(line.substring(start, at));
        }

        boolean takes(char mark) {
            while (" ,:".indexOf(line.charAt(at)) >= 0) at++;
            if (line.charAt(at) != mark) return false;
            at++;
            return true;
        }

        String text() {
            StringBuilder text = new StringBuilder();
            for (char c; (c = line.charAt(at++)) != '"'; ) text.append(c == '\\' ? escaped() : c);
            return text.toString();
        }

        char escaped() {
            char c = line.charAt(at++);
            if (c != 'u') return "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(c));
            at += 4;
            return (char) Integer.parseInt(line.substring(at - 4, at), 16);
        }
    }
}
