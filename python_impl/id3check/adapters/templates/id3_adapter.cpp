// An id3check adapter: one JSON request a line in, one JSON reply a line out.
// id3check.yaml compiles it for every run. Add your own .cpp files to the command there.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace adapter {

using Cells = std::vector<std::string>;

struct Request {
    Cells features, labels;
    std::vector<Cells> rows, queries;
};

// A split has a feature, and a child for each of its values. A leaf has only a label, if any.
struct Node {
    std::optional<std::string> label, feature;
    Cells values;
    std::vector<Node> children;
};

struct Reply {
    Node tree;
    std::vector<std::optional<std::string>> predictions;
};

using Numbers = std::vector<size_t>;
Node example_id3(const Request& table, const Numbers& rows, Numbers columns);

Reply answer(const Request& request) {
    // YOUR CODE HERE: call your ID3 in place of example_id3. Every cell is text, in UTF-8.
    // To have predictions judged too, add one to reply.predictions for each of request.queries.
    Numbers rows, columns;
    for (size_t row = 0; row < request.rows.size(); row++) rows.push_back(row);
    for (size_t column = 0; column < request.features.size(); column++) columns.push_back(column);
    Reply reply;
    reply.tree = example_id3(request, rows, columns);
    return reply;
}

// An ID3 to try it with.

std::map<std::string, Numbers> by_value(const Request& table, const Numbers& rows, size_t column) {
    std::map<std::string, Numbers> parts;
    for (size_t row : rows) parts[table.rows[row][column]].push_back(row);
    return parts;
}

std::map<std::string, double> class_counts(const Request& table, const Numbers& rows) {
    std::map<std::string, double> counts;
    for (size_t row : rows) counts[table.labels[row]]++;
    return counts;
}

double disorder(const Request& table, const Numbers& rows, size_t column) {
    double sum = 0;
    for (const auto& [value, part] : by_value(table, rows, column)) {
        for (const auto& [label, count] : class_counts(table, part)) {
            sum += count * std::log2(part.size() / count);
        }
    }
    return sum;
}

Node example_id3(const Request& table, const Numbers& rows, Numbers columns) {
    Node node;
    auto counts = class_counts(table, rows);
    if (counts.size() == 1 || columns.empty()) {
        auto is_rarer = [](const auto& a, const auto& b) { return a.second < b.second; };
        node.label = std::max_element(counts.begin(), counts.end(), is_rarer)->first;
        return node;
    }
    std::vector<double> scores;
    for (size_t column : columns) scores.push_back(disorder(table, rows, column));
    auto position = std::min_element(scores.begin(), scores.end()) - scores.begin();
    size_t best = columns[position];
    columns.erase(columns.begin() + position);
    node.feature = table.features[best];
    for (const auto& [value, part] : by_value(table, rows, best)) {
        node.values.push_back(value);
        node.children.push_back(example_id3(table, part, columns));
    }
    return node;
}

// The protocol. Nothing below needs changing.

// As much of JSON as a request has. An object's items are its keys and values in turn.
struct Json {
    std::string text;
    std::vector<Json> items;

    const Json& operator[](const std::string& key) const {
        size_t place = 0;
        while (items.at(place).text != key) place += 2;
        return items.at(place + 1);
    }

    Cells cells() const {
        Cells found;
        for (const Json& item : items) found.push_back(item.text);
        return found;
    }

    std::vector<Cells> rows() const {
        std::vector<Cells> found;
        for (const Json& item : items) found.push_back(item.cells());
        return found;
    }
};

std::string utf8(unsigned code) {
    if (code < 0x80) return std::string(1, char(code));
    int later_bytes = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    const unsigned first_bits[] = {0, 0xC0, 0xE0, 0xF0};
    std::string bytes(1, char(first_bits[later_bytes] | code >> 6 * later_bytes));
    while (later_bytes-- > 0) bytes += char(0x80 | (code >> 6 * later_bytes & 0x3F));
    return bytes;
}

struct JsonReader {
    const std::string& line;
    size_t at = 0;

    Json value() {
        Json found;
        if (takes('"')) {
            for (char c; (c = line.at(at++)) != '"';) {
                found.text += c == '\\' ? escaped() : std::string(1, c);
            }
        } else if (takes('[') || takes('{')) {
            while (!takes(']') && !takes('}')) found.items.push_back(value());
        } else {
            size_t end = line.find_first_of(",]}", at);
            found.text = line.substr(at, end - at);
            at = end;
        }
        return found;
    }

    bool takes(char mark) {
        at = line.find_first_not_of(" ,:", at);
        if (line.at(at) != mark) return false;
        at++;
        return true;
    }

    std::string escaped() {
        const std::string letters = "\"\\/bfnrt", meanings = "\"\\/\b\f\n\r\t";
        char c = line.at(at++);
        if (c != 'u') return meanings.substr(letters.find(c), 1);
        unsigned code = four_digits();
        if (code >= 0xD800 && code < 0xDC00) {  // the first half of a pair
            at += 2;
            code = 0x10000 + (code - 0xD800) * 0x400 + (four_digits() - 0xDC00);
        }
        return utf8(code);
    }

    unsigned four_digits() {
        at += 4;
        return std::stoul(line.substr(at - 4, 4), nullptr, 16);
    }
};

std::string json(const std::optional<std::string>& text) {
    if (!text) return "null";
    std::string quoted = "\"";
    for (unsigned char c : *text) {
        char escape[7];
        std::snprintf(escape, sizeof escape, "\\u%04x", c);
        quoted += c < ' ' || c == '"' || c == '\\' ? escape : std::string(1, char(c));
    }
    return quoted + '"';
}

std::string json(const Node& node) {
    if (!node.feature) return "{\"label\":" + json(node.label) + "}";
    std::string branches;
    for (size_t i = 0; i < node.values.size(); i++) {
        if (i > 0) branches += ',';
        branches += json(node.values[i]) + ':' + json(node.children.at(i));
    }
    return "{\"feature\":" + json(node.feature) + ",\"branches\":{" + branches + "}}";
}

std::string fields(const Reply& reply) {
    std::string tree = "\"tree\":" + json(reply.tree), predictions;
    for (const auto& prediction : reply.predictions) {
        if (!predictions.empty()) predictions += ',';
        predictions += json(prediction);
    }
    return predictions.empty() ? tree : tree + ",\"predictions\":[" + predictions + "]";
}

}  // namespace adapter

int main() {
    std::ostream replies(std::cout.rdbuf());
    std::cout.rdbuf(std::cerr.rdbuf());  // what your code prints goes to the log
    for (std::string line; std::getline(std::cin, line);) {
        adapter::Json request = adapter::JsonReader{line}.value();
        std::string fields;
        try {
            fields = adapter::fields(adapter::answer({
                request["features"].cells(), request["labels"].cells(),
                request["rows"].rows(), request["queries"].rows()}));
        } catch (const std::exception& error) {
            fields = "\"error\":" + adapter::json(std::string(error.what()));
        }
        replies << "{\"id\":" << request["id"].text << ',' << fields << '}' << std::endl;
    }
}
