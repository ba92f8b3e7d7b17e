#include "exporting/manifest.h"

#include "exporting/files.h"
#include "model/json_reader.h"
#include "model/wording.h"

namespace throng {
namespace {

constexpr std::string_view format = "throng-export";

// The last member covers all the text before it, so that a change to the manifest itself is noticed too.
constexpr std::string_view lastKey = ",\n  \"fingerprint\": ";

std::string sealed(std::string_view body) {
    return std::string(body) + std::string(lastKey) + json::text(fingerprintOf(body)) + "\n}\n";
}

} // namespace

std::string manifestText(const json::Members& about, const Fingerprints& files) {
    json::Members members{{"format", json::text(format)}, {"version", "1"}};
    members.insert(members.end(), about.begin(), about.end());
    json::Members listed;
    for (const auto& [path, fingerprint] : files) {
        listed.emplace_back(path, json::text(fingerprint));
    }
    members.emplace_back("files", json::object(listed));
    const std::string text = json::object(members);
    return sealed(text.substr(0, text.rfind('\n')));
}

Fingerprints filesInManifest(std::string_view text) {
    if (text != sealed(text.substr(0, text.rfind(lastKey)))) {
        throw InputError("was not written by an export, or has been changed since");
    }
    const nlohmann::json json = parseJson(text);
    const auto listed = json.find("files");
    if (listed == json.end() || !listed->is_object()) {
        throw InputError("lists no files");
    }
    Fingerprints files;
    for (const auto& [path, fingerprint] : listed->items()) {
        if (!staysWithinFolder(path) || !fingerprint.is_string()) {
            throw InputError("lists " + inQuotes(path) + ", which no export writes");
        }
        files[path] = fingerprint.get<std::string>();
    }
    return files;
}

bool staysWithinFolder(std::string_view path) {
    const std::string framed = "/" + std::string(path) + "/";
    const auto has = [&](auto piece) { return framed.find(piece) != std::string::npos; };
    return !has("//") && !has("/./") && !has("/../") && !has('\0');
}

} // namespace throng
