import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import weka.core.Instance;
import weka.core.Instances;

/** Prints what Weka reads in each file: a line for each, with ; between rows and , between cells. */
public class PrintArff {
    public static void main(String[] files) {
        for (String file : files) {
            try {
                System.out.println(describe(new Instances(Files.newBufferedReader(Path.of(file)))));
            } catch (Exception failure) {
                System.out.println("refused");
            }
        }
    }

    static String describe(Instances table) {
        String[] cells = new String[table.numAttributes()];
        for (int column = 0; column < cells.length; column++) {
            cells[column] = encoded(table.attribute(column).name());
        }
        StringBuilder line = new StringBuilder(String.join(",", cells));
        for (int row = 0; row < table.numInstances(); row++) {
            for (int column = 0; column < cells.length; column++) {
                cells[column] = cell(table.instance(row), column);
            }
            line.append(";").append(String.join(",", cells));
        }
        return line.toString();
    }

    static String cell(Instance row, int column) {
        if (row.isMissing(column)) {
            return "?";
        }
        if (row.attribute(column).isNumeric()) {
            return encoded(weka.core.Utils.doubleToString(row.value(column), 6));
        }
        return encoded(row.stringValue(column));
    }

    static String encoded(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }
}
