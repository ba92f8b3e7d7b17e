#include "lab/recording/database.h"

#include "lab/recording/atomic_commits.h"
#include "model/input_error.h"

#include <sqlite3.h>

#include <cmath>
#include <cstring>
#include <limits>

namespace throng {
namespace {

constexpr int busyMilliseconds = 10'000;

void check(sqlite3* connection, int code) {
    int cause = 0;
    switch (code & 0xFF) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
        return;
    case SQLITE_NOMEM:
        throw std::bad_alloc();
    case SQLITE_FULL:
        throw InputError("cannot be written: the disk is full");
    case SQLITE_READONLY:
        throw InputError("cannot be written: it is read-only");
    case SQLITE_BUSY:
        throw InputError("another program keeps it locked");
    case SQLITE_TOOBIG:
        throw InputError("one of its parts is larger than 1 GB, which is the limit");
    case SQLITE_CANTOPEN:
        throw InputError(std::string("cannot be opened: ") + std::strerror(sqlite3_system_errno(connection)));
    case SQLITE_IOERR:
        sqlite3_file_control(connection, "main", SQLITE_FCNTL_LAST_ERRNO, &cause);
        throw InputError(std::string(sqlite3_db_readonly(connection, "main") == 1 ? "cannot be read: "
                                                                                  : "cannot be written: ") +
                         (cause != 0 ? std::strerror(cause) : sqlite3_errstr(code)));
    default:
        refuseRecordingAsDamaged(sqlite3_errstr(code));
    }
}

void check(sqlite3_stmt* statement, int code) {
    check(sqlite3_db_handle(statement), code);
}

} // namespace

void refuseRecordingAsDamaged(const std::string& detail) {
    throw InputError("the recording is damaged (" + detail + ")");
}

Query::~Query() {
    sqlite3_reset(statement_);
    sqlite3_clear_bindings(statement_);
}

void Query::bind(std::int64_t value) {
    check(statement_, sqlite3_bind_int64(statement_, ++bound_, value));
}

void Query::bind(std::uint64_t value) {
    bind(static_cast<std::int64_t>(std::min<std::uint64_t>(value, std::numeric_limits<std::int64_t>::max())));
}

void Query::bind(double value) {
    check(statement_, sqlite3_bind_double(statement_, ++bound_, value));
}

void Query::bind(std::string_view text) {
    check(statement_, sqlite3_bind_text64(statement_, ++bound_, text.empty() ? "" : text.data(), text.size(),
                                          SQLITE_STATIC, SQLITE_UTF8));
}

void Query::bind(Blob blob) {
    check(statement_,
          sqlite3_bind_blob64(statement_, ++bound_, blob.bytes.data(), blob.bytes.size(), SQLITE_STATIC));
}

void Query::bind(std::nullopt_t /*nothing*/) {
    ++bound_;
}

void Query::bind(const sqlite3_value* value) {
    check(statement_, sqlite3_bind_value(statement_, ++bound_, value));
}

bool Query::next() {
    const int code = sqlite3_step(statement_);
    check(statement_, code);
    return code == SQLITE_ROW;
}

Rows Query::takeRows() {
    Rows rows;
    while (next()) {
        auto& row = rows.emplace_back();
        for (int column = 0; column < sqlite3_column_count(statement_); ++column) {
            if (!row.emplace_back(sqlite3_value_dup(sqlite3_column_value(statement_, column)))) {
                throw std::bad_alloc();
            }
        }
    }
    return rows;
}

bool Query::isNull(int column) const {
    return sqlite3_column_type(statement_, column) == SQLITE_NULL;
}

std::int64_t Query::integer(int column) const {
    return sqlite3_column_int64(statement_, column);
}

std::uint64_t Query::count(int column) const {
    if (sqlite3_column_type(statement_, column) != SQLITE_INTEGER || integer(column) < 0) {
        refuseRecordingAsDamaged("a tick or a count is not a whole number");
    }
    return static_cast<std::uint64_t>(integer(column));
}

double Query::real(int column) const {
    const double value = sqlite3_column_double(statement_, column);
    if (!std::isfinite(value)) {
        refuseRecordingAsDamaged("a number is not finite");
    }
    return value;
}

std::string_view Query::bytes(int column) const {
    const auto* const data = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return {data, data == nullptr ? 0 : static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

void SqliteRelease::operator()(sqlite3* connection) const {
    sqlite3_close(connection);
}

void SqliteRelease::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

void SqliteRelease::operator()(sqlite3_value* value) const {
    sqlite3_value_free(value);
}

Database::Database() {
    open(":memory:", SQLITE_OPEN_READWRITE, nullptr);
}

// An absolute path is never taken for ":memory:" or a URI.
Database::Database(const std::filesystem::path& path, Access access) {
    open(std::filesystem::absolute(path).string(),
         access == Access::Read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE, atomicCommitsLayer());
}

void Database::open(const std::string& name, int flags, const char* layer) {
    sqlite3* connection = nullptr;
    const int code = sqlite3_open_v2(name.c_str(), &connection, flags | SQLITE_OPEN_NOMUTEX, layer);
    connection_.reset(connection);
    check(connection, code);
    sqlite3_busy_timeout(connection, busyMilliseconds);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
    for (const int feature :
         {SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_TRUSTED_SCHEMA}) {
        sqlite3_db_config(connection, feature, 0, nullptr);
    }
    check(connection, sqlite3_exec(connection,
                                   "PRAGMA cell_size_check = ON; PRAGMA journal_mode = MEMORY;"
                                   "PRAGMA temp_store = MEMORY; PRAGMA secure_delete = OFF;"
                                   "PRAGMA cache_size = -4096",
                                   nullptr, nullptr, nullptr));
}

sqlite3_stmt* Database::prepared(std::string_view sql) {
    auto known = statements_.find(sql);
    if (known == statements_.end()) {
        sqlite3_stmt* statement = nullptr;
        check(connection_.get(), sqlite3_prepare_v2(connection_.get(), sql.data(),
                                                    static_cast<int>(sql.size()), &statement, nullptr));
        known = statements_.emplace(sql, std::unique_ptr<sqlite3_stmt, SqliteRelease>(statement)).first;
    }
    return known->second.get();
}

void Database::insert(std::string_view table, const Rows& rows) {
    if (rows.empty()) {
        return;
    }
    std::string sql = "INSERT OR REPLACE INTO " + std::string(table) + " VALUES (?";
    for (std::size_t column = 1; column < rows[0].size(); ++column) {
        sql += ", ?";
    }
    sql += ")";
    for (const auto& row : rows) {
        Query insertion = query(sql);
        for (const auto& value : row) {
            insertion.bind(value.get());
        }
        insertion.next();
    }
}

bool Database::isInTransaction() const {
    return sqlite3_get_autocommit(connection_.get()) == 0;
}

void Database::rollBack() noexcept {
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

} // namespace throng
