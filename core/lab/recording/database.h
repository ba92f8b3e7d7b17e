#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;
struct sqlite3_value;

// As much of SQLite as recordings need. Everything throws InputError with the cause alone; the caller names
// the file.
namespace throng {

[[noreturn]] void refuseRecordingAsDamaged(const std::string& detail);

struct SqliteRelease {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
    void operator()(sqlite3_value* value) const;
};

// Copies of rows, on their way from one database to another.
using Rows = std::vector<std::vector<std::unique_ptr<sqlite3_value, SqliteRelease>>>;

struct Blob {
    std::string_view bytes;
};

// One use of a prepared statement. What it is given must outlive it, and what it gives lasts until next().
class Query {
public:
    explicit Query(sqlite3_stmt* statement) : statement_(statement) {}
    Query(const Query&) = delete;
    Query& operator=(const Query&) = delete;
    ~Query();

    template <class... Values>
    Query(sqlite3_stmt* statement, const Values&... values) : Query(statement) {
        (bind(values), ...);
    }

    // Each fills the next "?".
    void bind(std::int64_t value);
    void bind(std::uint64_t value); // cut to the largest that SQLite holds
    void bind(double value);
    void bind(std::string_view text);
    void bind(Blob blob);
    void bind(std::nullopt_t);
    void bind(const sqlite3_value* value);

    bool next();
    Rows takeRows(); // all that are left

    bool isNull(int column) const;
    std::int64_t integer(int column) const;
    std::uint64_t count(int column) const; // refuses all but whole numbers from 0
    double real(int column) const;         // refuses what is not finite
    std::string_view bytes(int column) const;

private:
    sqlite3_stmt* statement_;
    int bound_ = 0;
};

// Use it from one thread at a time. It trusts nothing in a file: views and triggers are switched off.
class Database {
public:
    enum class Access { Read, Write };

    Database(); // in memory
    Database(const std::filesystem::path& path, Access access);

    template <class... Values>
    Query query(std::string_view sql, const Values&... values) {
        return Query(prepared(sql), values...);
    }

    template <class... Values>
    void run(std::string_view sql, const Values&... values) {
        query(sql, values...).next();
    }

    // The first value of the first row; empty if there is none, or it is NULL.
    template <class... Values>
    std::optional<std::uint64_t> count(std::string_view sql, const Values&... values) {
        Query rows = query(sql, values...);
        return rows.next() && !rows.isNull(0) ? std::optional(rows.count(0)) : std::nullopt;
    }

    void insert(std::string_view table, const Rows& rows); // replaces those with the same key

    bool isInTransaction() const;
    void rollBack() noexcept;

private:
    void open(const std::string& name, int flags, const char* layer);
    sqlite3_stmt* prepared(std::string_view sql);

    std::unique_ptr<sqlite3, SqliteRelease> connection_;
    std::map<std::string, std::unique_ptr<sqlite3_stmt, SqliteRelease>, std::less<>> statements_;
};

} // namespace throng
