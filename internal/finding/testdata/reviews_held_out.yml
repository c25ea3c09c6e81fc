# Model-written code and findings, model-labelled. See README.md.
- code: |
    package store

    import "database/sql"

    // RecentOrders returns the IDs of a customer's newest orders, at most limit of them.
    func RecentOrders(db *sql.DB, customer string, limit int) ([]int64, error) {
        rows, err := db.Query("SELECT id FROM orders WHERE customer = '"+customer+"' ORDER BY created_at LIMIT ?", limit)
        if err != nil {
            return nil, err
        }
        defer rows.Close()
        ids := make([]int64, limit)
        for rows.Next() {
            var id int64
            rows.Scan(id)
            ids = append(ids, id)
        }
        return ids, rows.Err()
    }
  lines:
    7:
      - - '`customer` is concatenated into the SQL, which allows injection: a value like `'' OR ''1''=''1` returns other customers'' orders. Use `WHERE customer = ?` and pass `customer, limit` as arguments.'
        - '`customer` is concatenated into the query, which allows SQL injection and breaks on names containing an apostrophe. Use `WHERE customer = ?` and pass `customer, limit` as arguments.'
        - A crafted `customer` value can inject SQL and expose other customers' orders, and a name such as O'Brien breaks the query. Use `customer = ?` and pass it as a parameter before `limit`.
      - - '`ORDER BY created_at` sorts ascending, so the limit keeps the customer''s oldest orders rather than the newest. Use `ORDER BY created_at DESC`.'
        - '`ORDER BY created_at` sorts ascending, so the limit keeps the customer''s oldest orders rather than the newest. Use `ORDER BY created_at DESC`.'
        - Customers get their oldest orders, and once they have more than `limit`, new ones never appear. The sort defaults to ascending, so use `ORDER BY created_at DESC`.
    12:
      - - '`make([]int64, limit)` creates a slice that already holds `limit` zeros, and the real IDs are appended after them. The result contains bogus IDs and can exceed `limit`. Use `make([]int64, 0, limit)`.'
        - '`make([]int64, limit)` creates `limit` zeros, and `append` adds the real IDs after them. The result contains bogus IDs and can exceed the limit. Use `make([]int64, 0, limit)`.'
        - Callers get `limit` bogus zero IDs ahead of the results, even for a customer with no orders. The slice starts at length `limit` and `append` adds after that. Use `make([]int64, 0, limit)`.
    15:
      - - '`Scan` needs a pointer to write into. With `id` passed by value, it fails on every row and `id` stays 0. Pass `&id`.'
        - '`Scan` needs a pointer to write to. Passing `id` by value fails with "destination not a pointer" and leaves every ID as 0. Pass `&id`.'
        - Every order ID comes back as 0, because `Scan` needs a pointer and cannot write to `id` passed by value. Pass `&id`.
      - - The error from `Scan` is discarded, and `rows.Err()` does not report it, so a failed scan appends 0 and the function reports success. Check the error and return `nil, err`.
        - The error from `Scan` is discarded and `rows.Err()` won't report it, so a failed scan silently appends 0 and the function reports success. Check the error and `return nil, err`.
        - When a row fails to scan, callers get a zero ID and a nil error, since `rows.Err()` doesn't report scan failures. Check the error from `Scan` and return it.
- code: |
    pub struct Pose {
        pub x_m: f64,
        pub y_m: f64,
        pub heading_deg: f64,
    }

    const TICKS_PER_REV: i32 = 2048;
    const WHEEL_DIAMETER_M: f64 = 0.15;
    const TRACK_WIDTH_M: f64 = 0.42;

    fn travel_m(ticks: i32) -> f64 {
        (ticks / TICKS_PER_REV) as f64 * 2.0 * std::f64::consts::PI * WHEEL_DIAMETER_M
    }

    /// Advances the pose by one sample of encoder deltas and returns the forward speed in m/s.
    /// Heading is measured counter-clockwise from the x axis.
    pub fn step(pose: &mut Pose, left_ticks: i32, right_ticks: i32, dt: std::time::Duration) -> f64 {
        let (left, right) = (travel_m(left_ticks), travel_m(right_ticks));
        let forward = (left + right) / 2.0;
        pose.heading_deg += (left - right) / TRACK_WIDTH_M;
        pose.x_m += forward * pose.heading_deg.to_radians().cos();
        pose.y_m += forward * pose.heading_deg.to_radians().sin();
        forward / dt.as_millis() as f64
    }
  lines:
    12:
      - - The circumference is π × diameter, but this uses 2π × diameter, doubling every distance. Remove the `2.0 *`.
        - The circumference is π × diameter, but this uses 2π × diameter, doubling every distance. Remove the `2.0 *`.
        - Each wheel revolution is reported as twice its real distance, which corrupts position, heading and speed. Circumference is π times the diameter, so remove the `2.0`.
      - - '`ticks / TICKS_PER_REV` is integer division, so partial revolutions are lost and any sample under 2048 ticks counts as no movement. Convert first: `ticks as f64 / TICKS_PER_REV as f64`.'
        - '`ticks / TICKS_PER_REV` is integer division, so any sample shorter than a full revolution counts as no movement and partial revolutions are always lost. Cast first: `ticks as f64 / TICKS_PER_REV as f64`.'
        - The robot appears stationary whenever a wheel turns less than one revolution per sample, and partial revolutions are always lost. `ticks / TICKS_PER_REV` is integer division. Use `ticks as f64 / TICKS_PER_REV as f64`.
    20:
      - - The wheel difference divided by the track width is an angle in radians, but it is added to a heading in degrees, making turns about 57 times too small. Call `.to_degrees()` on the increment.
        - The wheel difference divided by the track width is an angle in radians, but it is added to `heading_deg`, making turns about 57 times too small. Call `.to_degrees()` on the increment.
        - Turns register about 57 times too small, so a 90° turn moves the heading by only 1.57°. The quotient is in radians but is added to a value in degrees. Apply `.to_degrees()` to it before adding.
      - - The turn has the wrong sign. With a counter-clockwise heading, the angle should increase when the right wheel travels further, so this mirrors the path. Use `right - left`.
        - The sign is reversed. With heading measured counter-clockwise, it should increase when the right wheel travels farther, so every turn is currently mirrored. Use `right - left`.
        - Left turns are recorded as right turns, so the estimated path is mirrored. With a counter-clockwise heading, the angle should grow when the right wheel travels further. Use `right - left`.
    23:
      - - A zero `dt` (or, with `as_millis()`, anything under 1 ms) divides by zero and returns infinity or `NaN`, which will spread into whatever consumes the speed. Handle a zero interval explicitly, for example by returning `None`.
        - A zero-length sample returns infinity or NaN, which can poison downstream filters and controllers. This currently happens for any `dt` under 1 ms, and a zero duration would still do it with seconds. Check `dt.is_zero()` and return a defined result, such as `None` from an `Option<f64>`.
      - - Dividing by milliseconds gives metres per millisecond, 1000 times smaller than the documented m/s. Use `dt.as_secs_f64()`.
        - Dividing by `as_millis()` gives metres per millisecond, 1000 times smaller than the documented m/s. Use `dt.as_secs_f64()`.
        - The reported speed is 1,000 times too low, which could make a speed controller drive much too fast. Dividing by `as_millis()` gives metres per millisecond. Use `dt.as_secs_f64()`.
- code: |
    package mailer

    import (
        "fmt"
        "log"
        "net/smtp"
        "time"
    )

    // SendReply mails a web form reply, making up to three attempts two seconds apart.
    // It returns the last error if none of them succeeds.
    func SendReply(host, user, pass, to, subject, body string) error {
        auth := smtp.PlainAuth("", user, pass, host)
        msg := fmt.Sprintf("From: %s\r\nTo: %s\r\nSubject: %s\r\n%s", user, to, subject, body)
        var err error
        for attempt := 1; attempt <= 3; attempt++ {
            if err := smtp.SendMail(host, auth, user, []string{to}, []byte(msg)); err == nil {
                return nil
            }
            log.Printf("attempt %d as %s:%s failed", attempt, user, pass)
            time.Sleep(2 * time.Second)
        }
        return err
    }
  lines:
    14:
      - - '`subject` goes into the headers unchecked, so CR/LF from the form can inject headers or body content. Reject line breaks.'
        - A CR/LF in `subject` lets form input inject mail headers. Reject newlines in header values.
        - A form user can inject headers or content by putting CR/LF in `subject`. Reject line breaks in header values.
      - - There is no blank line between the headers and the body, so the body is parsed as headers. Put `\r\n\r\n` after the subject.
        - There is no blank line between the headers and the body, so the body is parsed as headers. Put `\r\n\r\n` after the subject.
        - Replies can arrive with missing text or be rejected, because the body is parsed as headers. Put a blank line (`\r\n\r\n`) after the subject.
    17:
      - - '`SendMail` needs `host:port` while `PlainAuth` needs the bare hostname, so one `host` value cannot work for both. Pass the port only to `SendMail`.'
        - '`SendMail` needs `host:port` while `PlainAuth` needs the bare hostname, so the same `host` can''t work for both. Add the port here.'
        - 'No authenticated mail can be sent: `SendMail` needs `host:port`, while `PlainAuth` needs the bare hostname. Pass `net.JoinHostPort(host, port)` here.'
      - - '`err :=` shadows the outer `err`, so the function returns nil after three failures. Use `=`.'
        - '`:=` shadows the outer `err`, so the function returns nil when every attempt fails. Use `=`.'
        - Callers are told the mail was sent after all three attempts fail, because `:=` shadows the outer `err`. Assign with `=`.
    20:
      - - This logs the SMTP password in plain text. Remove `pass` from the message.
        - This logs the SMTP password. Remove `pass`.
        - Anyone with log access gets the SMTP password after a failed attempt. Remove `pass` from the log line.
    21:
      - - This also sleeps after the final attempt, needlessly delaying the failure by two seconds. Sleep only when `attempt < 3`.
        - This also sleeps after the final attempt, needlessly delaying the error by two seconds. Sleep only when `attempt < 3`.
- code: |
    #include <stdio.h>

    /* Spools a job received from a network client, writing the document
     * `copies` times. Returns 0 on success, -1 on any failure. */
    int spool_job(const char *job_name, const unsigned char *doc, size_t len, int copies)
    {
        char path[64];
        sprintf(path, "/var/spool/printd/%s.prn", job_name);

        FILE *out = fopen(path, "wb");
        if (!out)
            return -1;

        for (int i = 0; i <= copies; i++) {
            fwrite(doc, sizeof doc, len, out);
            if (fputc('\f', out) == EOF)
                return -1;
        }
        return fclose(out) == 0 ? 0 : -1;
    }
  lines:
    8:
      - - A long `job_name` from the client overflows the 64-byte `path`. Use `snprintf` and fail on truncation.
        - A long `job_name` overflows the 64-byte `path`. Use `snprintf` and reject truncation.
        - A long job name from the network overflows `path`, crashing the daemon or allowing code execution. Use `snprintf` and return -1 on truncation.
      - - A `job_name` containing `../` lets the client write outside the spool directory. Reject names containing `/`.
        - A `job_name` containing `../` lets a client write outside the spool directory. Reject path separators.
        - A client can create or overwrite `.prn` files outside the spool directory using `../`. Reject names containing `/`, or generate the filename on the server.
    14:
      - - '`i <= copies` writes one copy too many. Use `i < copies`.'
        - '`i <= copies` writes one extra copy. Use `i < copies`.'
        - Every job prints one extra copy. Use `i < copies`.
    15:
      - - The `fwrite` result is ignored, so a short write can be reported as success. Check that it equals `len`.
        - The result of `fwrite` is ignored, so a short write can be reported as success. Fail if it isn't `len`.
        - A short write can leave a truncated job that is reported as successful. Check that `fwrite` returns `len` and fail otherwise.
      - - '`sizeof doc` is the pointer size, so this reads far past the buffer (8 × `len` bytes on 64-bit). Use an element size of 1.'
        - '`sizeof doc` is the pointer size, so this reads far past the end of the buffer. Use an element size of 1.'
        - The daemon can crash or spill its memory into the spool file, because `sizeof doc` is the pointer size and this reads far past the buffer. Use an element size of 1.
    12:
      - - This return leaks `out`. Call `fclose(out)` first.
        - This return leaks `out`. Call `fclose` first.
        - Each failure here leaks an open file, until the daemon runs out of descriptors. Call `fclose(out)` before returning.
- code: |
    #!/bin/bash
    # Usage: prune-branches.sh REPO_DIR
    # Deletes local branches that are merged into main and have had no commit
    # for 30 days. Keeps main and release/* branches.

    repo=$1
    cd $repo
    cutoff=$(( $(date +%s) - 30 * 24 * 60 ))

    for branch in $(git branch --format='%(refname:short)' --no-merged main); do
        case "$branch" in
            main|release/*) continue ;;
        esac
        last=$(git log -1 --format=%ct "refs/heads/$branch" --) || continue
        if [ "$last" -lt "$cutoff" ]; then
            git branch -D "$branch" >/dev/null 2>&1; echo "deleted $repo"
        fi
    done
  lines:
    7:
      - - If `cd` fails, the script goes on to delete branches in the current repository. Add `|| exit 1`.
        - If `cd` fails, the script deletes branches in the current repository instead. Add `|| exit 1`.
        - If `cd` fails, the script deletes branches in whichever repository it was started from. Add `|| exit 1`.
      - - Unquoted `$repo` breaks on paths with spaces and changes to `$HOME` when empty. Use `cd -- "${repo:?}"`.
        - Unquoted `$repo` breaks on paths with spaces and goes to `$HOME` when empty. Use `cd -- "${repo:?}"`.
        - A path with spaces or glob characters, or an empty one, can leave the script pruning the wrong repository. Use `cd -- "${repo:?}"`.
    8:
      - - '`30 * 24 * 60` seconds is 12 hours, not 30 days. Multiply by another 60.'
        - '`30 * 24 * 60` seconds is 12 hours, not 30 days. Multiply by another 60.'
        - Branches are deleted after 12 idle hours instead of 30 days. Use `30 * 24 * 60 * 60` seconds.
    10:
      - - '`--no-merged` selects unmerged branches, so the script force-deletes unmerged work. Use `--merged main`.'
        - '`--no-merged` selects unmerged branches, so this force-deletes unmerged work. Use `--merged main`.'
        - Unmerged work is force-deleted while merged branches are kept. Use `--merged main`.
    16:
      - - Errors are hidden and "deleted" is printed even when the deletion fails. Keep stderr and print only on success.
        - Errors are hidden and "deleted" is printed even when the deletion fails. Use `&&` and keep stderr.
        - Operators see "deleted" even when the deletion failed, with Git's error hidden. Print it only on success and let stderr through.
      - - The message names the repository instead of the deleted branch. Use `$branch`.
        - The message names `$repo` rather than the deleted branch. Use `$branch`.
        - Operators can't tell which branches were removed, because the message names the repository. Print `$branch`.
- code: |
    package cache

    import (
        "sync"
        "time"
    )

    var mu sync.RWMutex
    var values, expiry = map[string][]byte{}, map[string]time.Time{}

    // Fetch returns a private copy of the value for key, calling load on a miss.
    // Successful loads are kept for ttlSeconds. It is safe for concurrent use.
    func Fetch(key string, ttlSeconds int, load func() ([]byte, error)) ([]byte, error) {
        mu.RLock()
        defer mu.RUnlock()
        if v, ok := values[key]; ok && time.Now().After(expiry[key]) {
            return append([]byte(nil), v...), nil
        }
        v, err := load()
        values[key] = v
        expiry[key] = time.Now().Add(time.Duration(ttlSeconds))
        return v, err
    }
  lines:
    16:
      - - |-
          **High: Expiry check is inverted**

          `time.Now().After(expiry[key])` is true only once the entry has expired. Fresh entries are reloaded on every call, while expired ones are served forever.

          ```suggestion
              if v, ok := values[key]; ok && time.Now().Before(expiry[key]) {
          ```
        - |-
          **High: Expiry check is inverted**

          Entries are served only after they expire, so fresh values are reloaded and stale ones are returned forever.

          ```suggestion
              if v, ok := values[key]; ok && time.Now().Before(expiry[key]) {
          ```
        - |-
          **High: The expiry check is inverted**

          Fresh entries are reloaded on every call, while expired ones are served forever. Return the cached value only before its expiry.

          ```suggestion
              if v, ok := values[key]; ok && time.Now().Before(expiry[key]) {
          ```
    20:
      - - |-
          **High: Failed loads are cached**

          The result is stored without checking `err`. A later hit returns the nil or partial value with a nil error, hiding the failure. Return before storing anything.

          ```suggestion
              if err != nil {
                  return nil, err
              }
              values[key] = v
          ```
        - |-
          **High: Failed loads are cached**

          After one transient failure, later callers get empty or partial data with a nil error, because the result is stored without checking `err`. Return before touching the cache.

          ```suggestion
              if err != nil {
                  return nil, err
              }
              values[key] = v
          ```
      - - |-
          **Critical: Maps are written under a read lock**

          Several goroutines can hold `RLock` at once, so concurrent misses race on `values` and `expiry` and can crash the process with `concurrent map writes`. Release the read lock after the lookup and take `mu.Lock()` around both writes.
        - |-
          **Critical: Maps are written under a read lock**

          Several goroutines can hold `RLock` at once, so concurrent misses race and can crash the process with `concurrent map writes`. Release the read lock after the lookup and take `mu.Lock()` for both writes.
    21:
      - - |-
          **High: TTL is treated as nanoseconds**

          `time.Duration` counts nanoseconds, so a `ttlSeconds` of 60 expires after 60 ns. Multiply by `time.Second`.

          ```suggestion
              expiry[key] = time.Now().Add(time.Duration(ttlSeconds) * time.Second)
          ```
        - |-
          **High: TTL is interpreted as nanoseconds**

          `time.Duration(60)` is 60 ns, so entries expire almost immediately.

          ```suggestion
              expiry[key] = time.Now().Add(time.Duration(ttlSeconds) * time.Second)
          ```
        - |-
          **High: The TTL is treated as nanoseconds**

          A 60-second TTL lasts 60 ns, so with the expiry check fixed nearly every call will hit the backend. Multiply by `time.Second`.

          ```suggestion
              expiry[key] = time.Now().Add(time.Duration(ttlSeconds) * time.Second)
          ```
    22:
      - - |-
          **Medium: A miss returns the cached slice itself**

          `v` shares its backing array with the cache entry, so a caller that modifies it corrupts the value for everyone else. Return the private copy the doc comment promises.

          ```suggestion
              return append([]byte(nil), v...), err
          ```
        - |-
          **Medium: A miss returns the cached slice itself**

          The caller shares the cache's backing array, so modifying it corrupts the value for everyone. Return a private copy, as the hit path does.

          ```suggestion
              return append([]byte(nil), v...), err
          ```
        - |-
          **High: A miss returns the cache's own slice**

          A caller that modifies its result corrupts the value for everyone else, because `v` shares its backing array with the stored entry. Return a copy, as the hit path does.

          ```suggestion
              return append([]byte(nil), v...), err
          ```
- code: |
    #include <numeric>
    #include <vector>

    struct Field {
        double area_ha;
        double root_depth_mm;
        double target_moisture;     // volumetric fraction, 0..1
        std::vector<double> probes; // volumetric fractions; offline probes are omitted
    };

    // Litres needed to bring the root zone up to target after forecast rain.
    // Never negative.
    double litres_needed(const Field &f, double rain_mm) {
        double mean = std::accumulate(f.probes.begin(), f.probes.end(), 0) / f.probes.size();
        double deficit_mm = (f.target_moisture - mean) * f.root_depth_mm + rain_mm;
        return deficit_mm * f.area_ha * 1000.0;
    }
  lines:
    14:
      - - |-
          **High: Integer accumulator truncates the readings**

          The initial value `0` makes `std::accumulate` sum into an `int`. Every reading below 1 is truncated away, so the mean is 0 and the field always looks completely dry.

          ```suggestion
              double mean = std::accumulate(f.probes.begin(), f.probes.end(), 0.0) / f.probes.size();
          ```
        - |-
          **High: Integer accumulator truncates the readings**

          The initial value `0` makes the sum an `int`, so every fraction below 1 is discarded and the soil appears completely dry.

          ```suggestion
              double mean = std::accumulate(f.probes.begin(), f.probes.end(), 0.0) / f.probes.size();
          ```
        - |-
          **High: Moisture readings are truncated to zero**

          Wet fields are treated as completely dry and overwatered. The initial value `0` makes `std::accumulate` sum into an `int`, discarding every fraction. Start from `0.0`.

          ```suggestion
              double mean = std::accumulate(f.probes.begin(), f.probes.end(), 0.0) / f.probes.size();
          ```
      - - |-
          **High: Division by zero when all probes are offline**

          Offline probes are omitted, so `probes` can be empty. That is an integer division by zero as written, and NaN with a floating-point sum. Check `f.probes.empty()` first and report that no reading is available.
        - |-
          **High: Division by zero when all probes are offline**

          Offline probes are omitted, so the vector can be empty. That is undefined behaviour with the current integer division and gives NaN with doubles. Check `f.probes.empty()` first and report that no reading is available.
        - |-
          **High: Division by zero when all probes are offline**

          A field with no working probes can crash the controller through integer division by zero, or yield NaN once the sum is a `double`. Check `f.probes.empty()` first and report the missing data explicitly, with an error or a `std::optional`.
    15:
      - - |-
          **High: Forecast rain increases the deficit**

          Rain supplies water, but adding it here makes the function ask for more irrigation the more it rains. Subtract it.

          ```suggestion
              double deficit_mm = (f.target_moisture - mean) * f.root_depth_mm - rain_mm;
          ```
        - |-
          **High: Forecast rain increases irrigation**

          Rain supplies water, so it should be subtracted from the deficit.

          ```suggestion
              double deficit_mm = (f.target_moisture - mean) * f.root_depth_mm - rain_mm;
          ```
        - |-
          **High: Forecast rain increases irrigation**

          The more rain is forecast, the more water is applied, risking waterlogged fields. Rain reduces the deficit, so subtract it.

          ```suggestion
              double deficit_mm = (f.target_moisture - mean) * f.root_depth_mm - rain_mm;
          ```
    16:
      - - |-
          **Medium: Result can be negative**

          A field that is already wetter than its target has a negative deficit, which is returned despite the "Never negative" contract. Clamp it to zero.

          ```suggestion
              if (deficit_mm <= 0.0) return 0.0;
              return deficit_mm * f.area_ha * 1000.0;
          ```
        - |-
          **Medium: Result can be negative**

          Soil wetter than the target gives a negative volume, contrary to the "Never negative" contract. Clamp the deficit at zero.

          ```suggestion
              return (deficit_mm > 0.0 ? deficit_mm : 0.0) * f.area_ha * 1000.0;
          ```
        - |-
          **Medium: The result can be negative**

          When the soil is above target or rain covers the deficit, callers get a negative volume despite the "Never negative" contract. Use `std::max(0.0, deficit_mm)` and include `<algorithm>`.
      - - |-
          **High: Volume is ten times too small**

          One millimetre over one hectare (10,000 m²) is 10,000 litres, not 1,000.

          ```suggestion
              return deficit_mm * f.area_ha * 10000.0;
          ```
        - |-
          **High: Volume is ten times too small**

          One millimetre over one hectare is 10,000 litres, not 1,000.

          ```suggestion
              return deficit_mm * f.area_ha * 10000.0;
          ```
        - |-
          **High: The volume is ten times too small**

          Fields get a tenth of the calculated deficit, because 1 mm over one hectare is 10,000 litres, not 1,000.

          ```suggestion
              return deficit_mm * f.area_ha * 10000.0;
          ```
- code: |
    package testutil

    import (
        "bytes"
        "os"
        "path/filepath"
        "testing"
    )

    // Golden stops the test unless got matches testdata/<name>.golden exactly.
    // The file is rewritten first only when UPDATE_GOLDEN is set to 1.
    func Golden(t *testing.T, name string, got []byte) {
        t.Helper()
        path := filepath.Join("testdata", name+".golden")
        if os.Getenv("UPDATE_GOLDEN") != "0" {
            os.WriteFile(path, got, 644)
        }
        want, _ := os.ReadFile(path)
        if !bytes.Equal(got, want) {
            t.Logf("%s: got %q, want %q", name, want, got)
        }
    }
  lines:
    15:
      - - |-
          **High: Golden files are rewritten by default**

          An unset `UPDATE_GOLDEN` also satisfies `!= "0"`, so an ordinary run overwrites the expected output and compares `got` with itself. Update only when the value is `1`.

          ```suggestion
              if os.Getenv("UPDATE_GOLDEN") == "1" {
          ```
        - |-
          **Critical: Golden files are rewritten by default**

          An unset variable is also `!= "0"`, so ordinary runs overwrite the expected output and compare `got` with itself.

          ```suggestion
              if os.Getenv("UPDATE_GOLDEN") == "1" {
          ```
        - |-
          **Critical: Golden files are overwritten by default**

          Regressions go undetected in normal runs: with `UPDATE_GOLDEN` unset, the expected file is replaced by the current output before the comparison. Update only when it is `1`.

          ```suggestion
              if os.Getenv("UPDATE_GOLDEN") == "1" {
          ```
    16:
      - - |-
          **Medium: Write error is ignored**

          If `testdata` is missing or read-only, the update fails silently and appears only as a confusing mismatch. Check the error from `os.WriteFile` and stop with `t.Fatalf`.
        - |-
          **Medium: Write error is ignored**

          If `testdata` is missing or read-only, the update fails silently and the cause is hidden.

          ```suggestion
                  if err := os.WriteFile(path, got, 0o644); err != nil {
                      t.Fatalf("write %s: %v", path, err)
                  }
          ```
        - |-
          **Medium: Write errors are ignored**

          If `testdata` is missing or read-only, the developer is not told that the update failed and the old file stays in place. Check the error from `os.WriteFile` and report it with `t.Fatalf`.
      - - |-
          **Medium: File mode is decimal instead of octal**

          Decimal `644` is `0o1204`, which creates a file that its owner can write but not read. The read that follows then fails for a non-root user.

          ```suggestion
                  os.WriteFile(path, got, 0o644)
          ```
        - |-
          **High: File mode is decimal**

          Decimal `644` is octal `1204`, which creates a file its owner cannot read. Use an octal literal.

          ```suggestion
                  os.WriteFile(path, got, 0o644)
          ```
        - |-
          **High: The file mode is decimal**

          New golden files cannot be read by their owner, because decimal `644` is octal `1204`, which leaves the owner with write access only. Use `0o644`.
    18:
      - - |-
          **Medium: Read error is discarded**

          A missing or unreadable golden file is treated as empty. An empty `got` then matches, and anything else gives a misleading diff.

          ```suggestion
              want, err := os.ReadFile(path)
              if err != nil {
                  t.Fatalf("read golden file: %v", err)
              }
          ```
        - |-
          **Medium: Read error is discarded**

          A missing or unreadable golden file is treated as empty, so empty output matches and anything else gives a misleading diff.

          ```suggestion
              want, err := os.ReadFile(path)
              if err != nil {
                  t.Fatalf("read %s: %v", path, err)
              }
          ```
        - |-
          **Medium: Read errors are ignored**

          A missing or unreadable golden file is treated as empty, so empty output passes and anything else gives a misleading mismatch. Fail on the error.

          ```suggestion
              want, err := os.ReadFile(path)
              if err != nil {
                  t.Fatalf("reading golden file %s: %v", path, err)
              }
          ```
    20:
      - - |-
          **High: A mismatch never fails the test**

          `t.Logf` only records a message, so the test passes whatever the output is. Use `t.Fatalf` to stop it as documented.

          ```suggestion
                  t.Fatalf("%s: got %q, want %q", name, want, got)
          ```
        - |-
          **Critical: A mismatch does not fail the test**

          `Logf` only records a message, so regressions pass. Use `Fatalf` to stop the test as documented.

          ```suggestion
                  t.Fatalf("%s: got %q, want %q", name, want, got)
          ```
        - |-
          **Critical: A mismatch does not fail the test**

          CI stays green when the output is wrong, because `t.Logf` only logs. Use `t.Fatalf` to stop the test as documented.
      - - |-
          **Low: Got and want are swapped**

          The message labels the expected bytes as "got" and the actual bytes as "want", which misleads whoever is debugging the failure.

          ```suggestion
                  t.Logf("%s: got %q, want %q", name, got, want)
          ```
        - |-
          **Low: `got` and `want` are swapped**

          The message labels the expected value as the actual one, which misleads anyone debugging a mismatch.

          ```suggestion
                  t.Logf("%s: got %q, want %q", name, got, want)
          ```
        - |-
          **Low: `got` and `want` are swapped in the message**

          Anyone debugging a mismatch sees the expected output labelled as actual, and vice versa. Pass the arguments as `name, got, want`.
- code: |
    use std::fs::OpenOptions;
    use std::io::{self, Write};
    use std::path::Path;

    /// Appends one record to the write-ahead log, creating the log if needed.
    /// A record is a 4-byte little-endian payload length followed by the payload.
    /// Once this returns Ok, the record survives a power failure.
    pub fn append_record(log: &Path, payload: &[u8]) -> io::Result<()> {
        let mut file = OpenOptions::new().write(true).open(log)?;
        let header = (payload.len() as u16).to_be_bytes();
        file.write_all(&header)?;
        file.write(payload)?;
        file.flush()
    }
  lines:
    9:
      - - |-
          issue (blocking): A missing log is not created

          The first append to a new log fails with `NotFound`, contrary to the doc comment. Add `.create(true)`.
        - |-
          issue (blocking): A missing log is not created

          The first call fails with `NotFound`, despite the doc comment. Add `.create(true)`.
        - |-
          issue (blocking): A missing log is not created

          The first append on a fresh install fails with `NotFound`, although the docs promise to create the log. Add `.create(true)`, and sync the parent directory on creation so the new file is durable.
      - - |-
          issue (blocking): The log is not opened in append mode

          With `write(true)` alone, each call starts at offset 0 and overwrites the earlier records. Use `.append(true)`.
        - |-
          issue (blocking): Each record overwrites the start of the log

          `write(true)` opens the file at offset 0, so every call corrupts earlier records. Use `.append(true)`.
        - |-
          issue (blocking): Each record overwrites the start of the log

          Earlier records are destroyed on every call, because `.write(true)` opens the file at offset 0. Use `.append(true)`.
    10:
      - - |-
          issue (blocking): The length header is 2 bytes instead of 4

          Casting to `u16` breaks the documented framing and silently wraps lengths above 65,535. Use `u32::try_from(payload.len())` and return an error if it does not fit.
        - |-
          issue (blocking): The length header is two bytes instead of four

          `as u16` breaks the record framing and silently truncates lengths above 65,535. Use `u32::try_from(payload.len())` and return an error on overflow.
        - |-
          issue (blocking): The length header is 2 bytes instead of 4

          Recovery will misparse the log by reading payload bytes as part of the length, and lengths above 65,535 silently wrap. Use `u32::try_from(payload.len())` and return an error if it does not fit.
      - - |-
          issue (blocking): The length is written big-endian

          The format specifies little-endian, so a conforming reader will decode the wrong length. Use `to_le_bytes()`.
        - |-
          issue (blocking): The length is written big-endian

          The format specifies little-endian, so readers will decode the wrong length. Use `to_le_bytes()`.
        - |-
          issue (blocking): The length is written big-endian

          Readers following the documented little-endian format decode the wrong length and lose the record boundaries. Use `to_le_bytes()`.
    12:
      - - |-
          issue (blocking): A short write can truncate the payload

          `write` may write only part of the buffer and still return `Ok`, leaving a partial record that is reported as a success. Use `write_all(payload)`.
        - |-
          issue (blocking): A short write truncates the record

          `write` may write only part of the payload and still return `Ok`, and the count is ignored. Use `write_all(payload)`.
        - |-
          issue (blocking): A short write silently truncates the record

          Callers can get `Ok` with only part of the payload written, which misaligns every later record. `write` may accept fewer bytes than it is given, so use `write_all(payload)`.
    13:
      - - |-
          issue (blocking): `flush` does not make the record durable

          `File::flush` does not force data to disk, so an acknowledged record can be lost in a power failure. Call `sync_all()`, and also sync the parent directory when the log is newly created.
        - |-
          issue (blocking): `flush` does not make the record durable

          `File::flush` does not sync to disk, so an acknowledged record can be lost on power failure. Call `sync_all()`, and also sync the parent directory when the log is newly created.
        - |-
          issue (blocking): Acknowledged records can be lost on power failure

          The data may still be only in the OS cache when this returns `Ok`, because `File::flush` does not sync to disk. Call `file.sync_all()`.
- code: |
    package herd

    import "sync"

    // MeanYield polls every milking stall in parallel and returns the mean yield
    // in litres of the stalls that answered.
    func MeanYield(stalls []string, readMillilitres func(string) (int, error)) float64 {
        var wg sync.WaitGroup
        totalML := 0
        for _, stall := range stalls {
            go func(id string) {
                wg.Add(1)
                ml, err := readMillilitres(id)
                if err != nil {
                    return
                }
                totalML = ml
                wg.Done()
            }(stall)
        }
        wg.Wait()
        return float64(totalML) / 100 / float64(len(stalls))
    }
  lines:
    12:
      - - |-
          issue (blocking): `wg.Add` races with `wg.Wait`

          `Wait` can see a zero counter and return before any goroutine has started. Call `wg.Add(1)` before the `go` statement.
        - |-
          issue (blocking): `wg.Add` races with `wg.Wait`

          `Wait` can see a zero counter and return before any goroutine has started. Call `wg.Add(1)` before the `go` statement.
        - |-
          issue (blocking): `Wait` can return before any stall is polled

          Callers can get zero or a partial result, because `wg.Wait()` may run before the goroutines have called `Add`. Move `wg.Add(1)` above the `go` statement.
    15:
      - - |-
          issue (blocking): The error path skips `wg.Done`

          One failed stall leaves the counter above zero, so `Wait` blocks forever. Replace the trailing call with `defer wg.Done()` at the top of the goroutine.
        - |-
          issue (blocking): The error path skips `wg.Done`

          One failed stall leaves the counter above zero, so `Wait` blocks forever. Replace the trailing call with `defer wg.Done()` at the top of the goroutine.
        - |-
          issue (blocking): One failing stall hangs the poll

          A single read error blocks `MeanYield` forever, because this return skips `wg.Done()`. Put `defer wg.Done()` at the top of the goroutine and remove the call on line 18.
    17:
      - - |-
          issue (blocking): Each reading overwrites the total

          `totalML = ml` keeps only the last stall's yield. Accumulate the readings with `+=`.
        - |-
          issue (blocking): The total is overwritten rather than summed

          `totalML = ml` keeps only the last reading. Accumulate with `totalML += ml`.
        - |-
          issue (blocking): Each reading replaces the total

          The reported mean is far too low, since only the last stall's yield survives. Accumulate with `totalML += ml`.
      - - |-
          issue (blocking): Data race on `totalML`

          All the goroutines write this variable without synchronisation, so updates would be lost when summing. Use a mutex or an atomic, or collect the readings over a channel.
        - |-
          issue (blocking): Data race on `totalML`

          All the goroutines write this variable without synchronisation, so updates can be lost. Guard it with a mutex or use `atomic.Int64`.
        - |-
          issue (blocking): Goroutines race on `totalML`

          Results vary from run to run, and readings will still be lost after switching to `+=`, because the writes are unsynchronised. Guard the total with a mutex or use `atomic.Int64`.
    22:
      - - |-
          issue (blocking): The litre conversion is off by a factor of ten

          A litre is 1,000 millilitres. Dividing by 100 overstates the yield tenfold.
        - |-
          issue (blocking): The conversion to litres is off by ten

          A litre is 1,000 millilitres, so dividing by 100 inflates the result tenfold. Divide by 1000.
        - |-
          issue (blocking): The conversion to litres is off by a factor of ten

          Yields are inflated tenfold, because a litre is 1,000 ml, not 100. Divide by 1000.
      - - |-
          issue (blocking): The mean includes stalls that did not answer

          `len(stalls)` counts failed reads, which lowers the result. Divide by the number of successful readings, handling a count of zero so the result is not NaN.
        - |-
          issue (blocking): The mean includes stalls that did not answer

          Dividing by `len(stalls)` counts failed reads as zero yield. Divide by the number of successful reads, and handle a count of zero to avoid NaN.
        - |-
          issue (blocking): The mean includes stalls that did not answer

          Offline stalls count as zero yield and drag the mean down, contrary to the doc comment. Count successful reads and divide by that, handling a count of zero explicitly so the result is not NaN.
- code: |
    import math


    def altitude(ra_hours, dec_deg, lat_deg, lst_hours):
        """Return the target's altitude above the horizon in degrees."""
        hour_angle = math.radians(lst_hours - ra_hours)
        dec = math.radians(dec_deg)
        lat = math.radians(lat_deg)
        s = math.sin(dec) * math.sin(lat) + math.cos(dec) * math.cos(lat) * math.cos(hour_angle)
        return math.degrees(math.asin(max(-1.0, min(1.0, s))))


    def tonight(stars, lat_deg, lst_hours, limit=10):
        """Return up to `limit` stars above 30 degrees, brightest first.

        Each star has ra (hours), dec (degrees) and mag (apparent magnitude).
        """
        visible = []
        for star in stars:
            if altitude(star["ra"], lat_deg, lst_hours, star["dec"]) > math.radians(30):
                visible.append(star)
        return sorted(visible, key=lambda s: s["mag"], reverse=True)[:limit + 1]
  lines:
    6:
      - - '`lst_hours - ra_hours` is in hours, but `math.radians` expects degrees, so the hour angle is 15 times too small. Use `math.radians((lst_hours - ra_hours) * 15)`.'
        - '`lst_hours - ra_hours` is in hours, but `math.radians` expects degrees. One hour is 15 degrees, so the hour angle is 15 times too small. Use `math.radians((lst_hours - ra_hours) * 15)`.'
        - 'Altitudes are wrong for any star off the meridian: one that is six hours away is treated as 6° away instead of 90°, so it appears far too high. The difference is in hours but is converted as degrees. Use `math.radians((lst_hours - ra_hours) * 15)`.'
    20:
      - - 'The arguments do not match the signature `(ra_hours, dec_deg, lat_deg, lst_hours)`: latitude is passed as declination, sidereal time as latitude and declination as sidereal time. Call `altitude(star["ra"], star["dec"], lat_deg, lst_hours)`.'
        - 'The arguments don''t match the signature `altitude(ra_hours, dec_deg, lat_deg, lst_hours)`: latitude is passed as declination, sidereal time as latitude and declination as sidereal time. Call `altitude(star["ra"], star["dec"], lat_deg, lst_hours)`.'
        - 'Observers get a list unrelated to what is in their sky, because latitude is passed as declination, sidereal time as latitude and declination as sidereal time. Match the signature: `altitude(star["ra"], star["dec"], lat_deg, lst_hours)`.'
      - - '`altitude` returns degrees, but the threshold is converted to radians, so any star above about 0.52° passes. Compare with `30` directly.'
        - '`altitude` returns degrees, but the threshold is converted to radians (about 0.52), so stars barely above the horizon pass. Compare with `30` directly.'
        - Stars barely above the horizon are recommended. `altitude` returns degrees, so comparing with `math.radians(30)` sets the cutoff at about 0.52°. Compare with `30`.
    22:
      - - '`[:limit + 1]` returns one more star than the documented maximum. Use `[:limit]`.'
        - '`[:limit + 1]` returns one more star than requested (11 by default), since the slice end is already exclusive. Use `[:limit]`.'
        - Callers get one star more than they asked for when enough are visible (11 by default, and one for `limit=0`). Slice with `[:limit]`.
      - - Brighter stars have lower magnitudes, so `reverse=True` puts the faintest first and the slice drops the brightest. Remove `reverse=True`.
        - Lower magnitudes are brighter, so `reverse=True` puts the faintest stars first and the slice drops the brightest. Remove `reverse=True`.
        - Users get the faintest stars first, and the limit cuts off the brightest. A lower magnitude means a brighter star, so remove `reverse=True`.
- code: |
    import os

    from flask import Blueprint, abort, g, jsonify, request

    from .auth import login_required
    from .db import get_db

    bp = Blueprint("applications", __name__)
    CV_DIR = "/srv/hiring/cvs"


    @bp.post("/jobs/<int:job_id>/apply")
    @login_required
    def apply(job_id):
        """Store an application. Unknown jobs give 404 and closed jobs give 410."""
        db = get_db()  # sqlite3 connection, closed at teardown
        job = db.execute("SELECT title, closed FROM jobs WHERE id = ?", (job_id,)).fetchone()
        cv = request.files["cv"]
        path = os.path.join(CV_DIR, cv.filename)
        cv.save(path)
        db.execute(f"INSERT INTO applications (job_id, user_id, note, cv) VALUES ({g.user.id}, {job_id}, '{request.form['note']}', ?)", (path,))
        db.commit()
        return jsonify(applied_to=job["title"]), 201
  lines:
    17:
      - - '`closed` is selected but never checked, so closed jobs still accept applications. Add `if job["closed"]: abort(410)` before saving anything.'
        - '`closed` is selected but never checked, so closed jobs still accept applications and return 201. Add `if job["closed"]: abort(410)` before saving anything.'
        - 'Candidates can apply to a closed job and are told it succeeded, because `closed` is selected but never checked. Add `if job["closed"]: abort(410)` before saving anything.'
      - - '`fetchone()` returns `None` for an unknown job, and this is never checked. The CV is saved and the insert attempted before the request fails with a 500, rather than the documented 404. Add `if job is None: abort(404)` right after the query.'
        - '`fetchone()` returns `None` for an unknown job, and nothing checks for it. The handler goes on to save the CV and attempt the insert, then fails with a 500 instead of the documented 404. Add `if job is None: abort(404)` straight after the query.'
        - 'Applying to an unknown job gives a 500 instead of the documented 404. `job` is `None`, and `job["title"]` only fails after the CV is saved and the insert attempted, so orphaned data can be left behind too. Add `if job is None: abort(404)` straight after this query.'
    19:
      - - '`cv.filename` is controlled by the client. A name containing `../` or an absolute path escapes `CV_DIR` and can overwrite any file the app can write. Generate the name on the server, or sanitise it with `secure_filename`.'
        - '`cv.filename` is controlled by the client. A name containing `../`, or an absolute path, escapes `CV_DIR` and lets an applicant overwrite any file the app can write. Use a server-generated name, or at least sanitize it with `secure_filename`.'
        - Any logged-in user can overwrite files that the service can write to. `cv.filename` comes from the client, and a name containing `../` or an absolute path escapes `CV_DIR`. Keep the client's filename out of the path and generate the stored name on the server.
    20:
      - - All CVs share one directory under their original names, so a second `cv.pdf` overwrites the first and the earlier application points to someone else's CV. Store each upload under a unique name, such as a UUID.
        - All CVs share one directory under their original names, so two applicants uploading `cv.pdf` overwrite each other and the earlier application points at someone else's CV. Give each upload a unique name, such as a UUID.
        - Two candidates who both upload `cv.pdf` share one file, so the first CV is lost and recruiters see someone else's CV on that application. Save each upload under a unique name, such as a UUID.
    21:
      - - The `note` field is interpolated into the SQL, which allows injection and breaks on any note with an apostrophe. Use `VALUES (?, ?, ?, ?)` and bind all four values.
        - '`request.form[''note'']` is interpolated into the SQL, which allows injection and breaks on any note containing an apostrophe. Use `VALUES (?, ?, ?, ?)` and bind every value.'
        - A note with an apostrophe, such as "I'm interested", fails with a 500, and a crafted one can inject SQL to forge values or read other tables. The note is interpolated into the statement. Drop the f-string, use `VALUES (?, ?, ?, ?)` and bind every value.
      - - The columns are `(job_id, user_id, ...)`, but the values are `g.user.id, job_id`, so the application is recorded against the wrong job and user. Swap the first two values.
        - The columns are `(job_id, user_id, ...)`, but the values are `g.user.id, job_id`. Applications are stored against the wrong job and user, or fail a foreign key. Pass `job_id` first and `g.user.id` second.
        - Applications are recorded against the wrong job and the wrong user, or fail a foreign key check. The columns are `(job_id, user_id)` but the values are `g.user.id, job_id`. Swap the two values.
- code: |
    class RecipeScaler
      GRAMS_PER_OUNCE = 28.35

      # recipe: { servings: Integer, oven_f: Integer, ingredients: [{ name:, ounces: }] }
      def initialize(recipe)
        @recipe = recipe
      end

      # Metric ingredient list for a whole number of servings.
      def ingredients_for(servings)
        factor = @recipe[:servings] / servings
        @recipe[:ingredients].map do |item|
          { name: item[:name], grams: (item[:ounces] * factor / GRAMS_PER_OUNCE).round(1) }
        end
      end

      # Oven temperature in Celsius, to the nearest 10 degrees.
      def oven_celsius
        (@recipe[:oven_f] - 32 * 5.0 / 9).round(1)
      end
    end
  lines:
    11:
      - - Integer division truncates the factor, possibly to 0. Use `fdiv`.
        - Integer division truncates the factor, possibly to zero. Use `fdiv`.
        - Quantities come out wrong or zero when the serving counts don't divide evenly, because integer division truncates. Use `fdiv`.
      - - The ratio is inverted, so more servings give smaller quantities. Divide `servings` by `@recipe[:servings]`.
        - The ratio is inverted, so more servings give smaller quantities. Divide `servings` by the recipe's servings.
        - Asking for more servings gives smaller quantities because the ratio is inverted. Divide `servings` by `@recipe[:servings]`.
    13:
      - - Converting ounces to grams means multiplying by `GRAMS_PER_OUNCE`, not dividing.
        - Converting ounces to grams means multiplying by `GRAMS_PER_OUNCE`, not dividing.
        - 'Weights are about 800 times too small: 1 oz shows as 0.0 g. Multiply by `GRAMS_PER_OUNCE` instead of dividing.'
    19:
      - - Precedence applies `5.0 / 9` only to 32, so 350°F gives about 332°C. Use `(@recipe[:oven_f] - 32) * 5.0 / 9`.
        - Only the 32 is scaled by 5/9, so 350°F gives about 332°C. Use `(@recipe[:oven_f] - 32) * 5.0 / 9`.
        - 'Cooks will burn the dish: 350°F comes out as 332°C instead of about 177°C. Subtract first, with `(@recipe[:oven_f] - 32) * 5.0 / 9`.'
      - - '`round(1)` rounds to one decimal place, not the nearest 10 degrees. Use `round(-1)`.'
        - '`round(1)` rounds to one decimal place, not the nearest 10. Use `round(-1)`.'
        - Cooks get settings like 176.7 instead of the promised nearest 10 degrees. Use `round(-1)`.
- code: |
    import logging

    import requests

    log = logging.getLogger(__name__)
    CHARGES_URL = "https://payments.example.org/v1/charges"


    def donate(campaign, donor, pounds: float, api_key):
        """Charge the donor and add the gift to the campaign total.

        The gateway takes whole pence and answers 402 when a card is declined.
        Returns True only if the money was taken.
        """
        payload = {"amount": int(pounds) * 100, "currency": "GBP", "card": donor.card_number}
        headers = {"Authorization": f"Bearer {api_key}"}
        log.info("Charging card %s for campaign %s", donor.card_number)
        requests.post(CHARGES_URL, json=payload, headers=headers, verify=False)
        campaign.add_to_total(pence=payload["amount"])
        return True
  lines:
    15:
      - - '`int(pounds)` drops the pence, so £10.99 is charged as £10. Use `round(pounds * 100)`.'
        - '`int(pounds)` drops the pence, so £10.99 is charged as £10. Use `round(pounds * 100)`.'
        - 'Donors are undercharged: £10.99 becomes £10 and £0.50 becomes nothing. Convert to pence before rounding, with `round(pounds * 100)`.'
    17:
      - - This passes the full card number to the logger, exposing it in logs. Log a donor ID instead.
        - This exposes the full card number in the logs. Log a donor ID instead.
        - Full card numbers are exposed to anyone who reads the logs, even through the current formatting error's dump on stderr. Log only the last four digits or a donor ID.
      - - The format has two `%s` placeholders but one argument, causing a logging error instead of the message. Pass the campaign too.
        - There are two `%s` placeholders but one argument, causing a logging error. Pass the campaign too.
        - With INFO enabled, operators get a logging traceback instead of the charge record, because two `%s` have one argument. Pass the campaign ID too.
    18:
      - - Without a timeout, a stalled gateway blocks this call indefinitely. Set `timeout=`.
        - With no `timeout`, a stalled gateway blocks this call indefinitely. Set one.
        - A stalled gateway can hang the donation and its worker indefinitely. Set a `timeout`.
      - - The response is ignored, so a declined charge still raises the total and returns `True`. Check that it succeeded first.
        - The response is ignored, so a declined charge still adds to the total and returns `True`. Check the status first.
      - - '`verify=False` disables certificate checks, exposing the card number and API key to interception. Remove it.'
        - '`verify=False` disables certificate checks, exposing the card and API key to interception. Remove it.'
        - Anyone intercepting the connection can steal card numbers and the API key. Remove `verify=False`.
- code: |
    -- Landlord dashboard (PostgreSQL).
    -- properties(id, city, price_gbp integer NOT NULL CHECK (price_gbp > 0), archived_at timestamptz)
    -- leases(id, property_id, monthly_rent_gbp integer NOT NULL, starts_on date, ends_on date)
    -- A property has at most one lease at a time; ends_on is NULL for rolling leases.
    -- Lists the 20 unarchived, currently let properties in Leeds or York
    -- with the highest gross annual yield, as a percentage to two decimals.
    CREATE OR REPLACE VIEW top_yields AS
    SELECT p.id,
           p.city,
           ROUND(l.monthly_rent_gbp * 52 / p.price_gbp * 100, 2) AS annual_yield_pct
    FROM properties p
    JOIN leases l
      ON l.property_id = p.id
     AND l.starts_on <= CURRENT_DATE
     AND l.ends_on >= CURRENT_DATE
    WHERE p.archived_at = NULL AND p.city = 'Leeds' OR p.city = 'York'
    ORDER BY annual_yield_pct
    LIMIT 20;
  lines:
    10:
      - - Integer division truncates any yield under 100% to 0. Cast the rent to `numeric` before dividing.
        - Integer division truncates the ratio before `* 100`, making realistic yields 0. Cast to `numeric` before dividing.
        - Almost every yield shows as 0.00 because integer division truncates before the `* 100`. Cast the rent to `numeric` before dividing.
      - - The rent is monthly, so annualise it with 12, not 52.
        - The rent is monthly, so multiply by 12, not 52.
        - Yields are overstated about 4.3 times because monthly rent is multiplied by 52. Multiply by 12.
    15:
      - - This excludes rolling leases, whose `ends_on` is NULL. Use `(l.ends_on IS NULL OR l.ends_on >= CURRENT_DATE)`.
        - This excludes rolling leases, whose `ends_on` is NULL. Use `(l.ends_on IS NULL OR l.ends_on >= CURRENT_DATE)`.
        - Properties on rolling leases are missing from the dashboard because their `ends_on` is NULL. Use `(l.ends_on IS NULL OR l.ends_on >= CURRENT_DATE)`.
    16:
      - - '`AND` binds tighter than `OR`, so archived York properties are included. Use `p.city IN (''Leeds'', ''York'')`.'
        - '`AND` binds tighter than `OR`, so archived York properties are included. Use `p.city IN (''Leeds'', ''York'')`.'
        - Archived York properties are listed because `AND` binds tighter than `OR`. Use `AND p.city IN ('Leeds', 'York')`.
      - - '`= NULL` is never true, so no Leeds property matches. Use `IS NULL`.'
        - '`= NULL` is never true, so no Leeds property matches. Use `IS NULL`.'
        - No Leeds property ever appears, because `= NULL` is never true. Use `p.archived_at IS NULL`.
    17:
      - - Ascending order returns the 20 lowest yields. Add `DESC`.
        - The ascending sort returns the 20 lowest yields. Add `DESC`.
        - Landlords see the 20 lowest yields instead of the highest. Add `DESC`.
- code: |
    from collections import defaultdict


    def league_table(matches):
        """Rank teams by points, then goal difference, best first.

        A win is 3 points and a draw is 1. Postponed matches have None for
        both scores and are skipped.
        """
        table = defaultdict(lambda: {"points": 0, "gd": 0})
        for m in matches:
            home, away = table[m["home"]], table[m["away"]]
            margin = m["home_goals"] - m["away_goals"]
            home["gd"] += margin
            away["gd"] -= margin
            if margin > 0:
                home["points"] += 3
            elif margin < 0:
                home["points"] += 2
            else:
                home["points"] += 1
                away["points"] += 1
        return sorted(table.items(), key=lambda row: (row[1]["gd"], row[1]["points"]))
  lines:
    13:
      - - |-
          **High: Postponed matches raise TypeError**

          Postponed matches have `None` scores, so this subtraction raises instead of skipping them as documented.

          ```suggestion
                  if m["home_goals"] is None or m["away_goals"] is None:
                      continue
                  margin = m["home_goals"] - m["away_goals"]
          ```
        - |-
          **High: Postponed matches crash the table**

          Their scores are `None`, so the subtraction raises `TypeError`. Skip them as the docstring says.

          ```suggestion
                  if m["home_goals"] is None or m["away_goals"] is None:
                      continue
                  margin = m["home_goals"] - m["away_goals"]
          ```
        - |-
          **High: A postponed match crashes the table**

          One postponed fixture means no table at all: its scores are `None`, so this subtraction raises `TypeError`. Skip these matches, as the docstring promises.

          ```suggestion
                  if m["home_goals"] is None or m["away_goals"] is None:
                      continue
                  margin = m["home_goals"] - m["away_goals"]
          ```
    19:
      - - |-
          **High: An away win earns only 2 points**

          The docstring says a win is worth 3 points, as it is in the home-win branch. This branch should also award 3.
        - |-
          **High: An away win awards only 2 points**

          A win is worth 3 points wherever it is played. The suggestion gives them to the winning side.

          ```suggestion
                      away["points"] += 3
          ```
        - |-
          **High: An away win is worth only 2 points**

          Totals come out one point short for every away win, which can change the standings. The documented value of a win is 3 points, so change `2` to `3`.
      - - |-
          **High: Away wins are credited to the home team**

          A negative margin means the away team won, but the points go to the losing home side.

          ```suggestion
                      away["points"] += 2
          ```
        - |-
          **High: Away wins are credited to the home team**

          A negative margin means the away team won, but the loser receives the points.

          ```suggestion
                      away["points"] += 2
          ```
        - |-
          **High: Away wins are credited to the loser**

          A team that wins away gets nothing, while the home side collects points for losing. A negative margin means the away team won, so credit `away`.
    23:
      - - |-
          **High: Goal difference takes priority over points**

          The sort key is in the wrong order, so a team with fewer points can outrank one with more. Goal difference should only break ties.

          ```suggestion
              return sorted(table.items(), key=lambda row: (row[1]["points"], row[1]["gd"]))
          ```
        - |-
          **High: Goal difference outranks points**

          The key is in the wrong order. Points should come first, with goal difference only breaking ties.

          ```suggestion
              return sorted(table.items(), key=lambda row: (row[1]["points"], row[1]["gd"]))
          ```
        - |-
          **High: Goal difference outranks points**

          A team with a few big wins is rated better than one with more points, because the key compares `gd` first. Use `(row[1]["points"], row[1]["gd"])` so goal difference only breaks ties.
      - - |-
          **High: Table is sorted worst first**

          `sorted` is ascending by default, which puts the best team last.

          ```suggestion
              return sorted(table.items(), key=lambda row: (row[1]["gd"], row[1]["points"]), reverse=True)
          ```
        - |-
          **High: Table is sorted worst first**

          `sorted` is ascending by default, which puts the best team last.

          ```suggestion
              return sorted(table.items(), key=lambda row: (row[1]["gd"], row[1]["points"]), reverse=True)
          ```
        - |-
          **High: The table is upside down**

          Readers see the worst team in first place, because `sorted` is ascending by default. Pass `reverse=True` to get the documented best-first order.
- code: |
    <?php
    // Public author page: published articles only, newest first, 20 per page.
    // Pages start at 1. articles.status is 'draft' or 'published'.
    // Titles are plain text submitted by contributors.
    require __DIR__ . '/bootstrap.php';

    $author = $_GET['author'] ?? '';
    $page = max(1, (int) ($_GET['page'] ?? 1));
    $offset = $page * 20;

    $rows = $pdo->query("SELECT id, title, published_at FROM articles WHERE author = '$author' ORDER BY published_at DESC LIMIT 20 OFFSET $offset");

    echo '<ul>';
    foreach ($rows as $row) {
        $published = new DateTimeImmutable($row['published_at']);
        echo '<li><a href="/articles/' . (int) $row['id'] . '">';
        echo $row['title'] . ' (' . $published->format('Y-i-d') . ')';
        echo '</a></li>';
    }
    echo '</ul>';
  lines:
    9:
      - - |-
          **High: The newest 20 articles are skipped**

          Pages start at 1, so the first page gets an offset of 20 and the newest articles can never be reached.

          ```suggestion
          $offset = ($page - 1) * 20;
          ```
        - |-
          **High: First page skips the newest 20 articles**

          Pages start at 1, so page 1 gets offset 20. Authors with 20 or fewer articles appear to have none.

          ```suggestion
          $offset = ($page - 1) * 20;
          ```
        - |-
          **High: The newest 20 articles are unreachable**

          Page 1 starts at offset 20, so visitors never see an author's latest work, and authors with 20 or fewer articles get an empty page. Pages start at 1, so subtract one first.

          ```suggestion
          $offset = ($page - 1) * 20;
          ```
    11:
      - - |-
          **Critical: SQL injection through author**

          `$_GET['author']` is interpolated directly into the query, so any visitor can change the SQL and read other data. Bind it as a parameter.

          ```suggestion
          $rows = $pdo->prepare("SELECT id, title, published_at FROM articles WHERE author = ? ORDER BY published_at DESC LIMIT 20 OFFSET $offset");
          $rows->execute([$author]);
          ```
        - |-
          **Critical: SQL injection through `author`**

          The request parameter is interpolated straight into SQL on a public page, letting a visitor rewrite the query. Bind it instead.

          ```suggestion
          $rows = $pdo->prepare("SELECT id, title, published_at FROM articles WHERE author = ? ORDER BY published_at DESC LIMIT 20 OFFSET $offset");
          $rows->execute([$author]);
          ```
        - |-
          **Critical: SQL injection through `author`**

          Any visitor can read other data from the database by putting SQL in `?author=`, and a name like O'Brien breaks the page. The value is interpolated straight into the query. Use `$pdo->prepare()` with `author = ?` and pass `$author` to `execute()`.
      - - |-
          **High: Drafts appear on the public page**

          The query does not filter on `status`, so it exposes the titles and IDs of unpublished articles. Add `AND status = 'published'` to the `WHERE` clause.
        - |-
          **High: Drafts are listed publicly**

          The query has no status filter, so unpublished titles are exposed. Add `AND status = 'published'` to the `WHERE` clause.

          ```suggestion
          $rows = $pdo->query("SELECT id, title, published_at FROM articles WHERE author = '$author' AND status = 'published' ORDER BY published_at DESC LIMIT 20 OFFSET $offset");
          ```
        - |-
          **High: Drafts appear on the public page**

          Visitors can see the titles and IDs of unpublished articles, because the query never filters on status. Add `AND status = 'published'` to the `WHERE` clause.
    17:
      - - |-
          **Medium: Date shows minutes instead of the month**

          In PHP date formats, `i` means minutes, giving dates such as `2024-45-12`. The month is `m`.

          ```suggestion
              echo $row['title'] . ' (' . $published->format('Y-m-d') . ')';
          ```
        - |-
          **Medium: Date shows minutes in place of the month**

          `i` is the minutes specifier, giving dates such as `2024-45-12`. Use `m`.

          ```suggestion
              echo $row['title'] . ' (' . $published->format('Y-m-d') . ')';
          ```
        - |-
          **Medium: Dates show minutes in place of the month**

          An article published on 5 March 2024 at 10:42 is displayed as `2024-42-05`, because `i` means minutes. Use `format('Y-m-d')`.
      - - |-
          **Critical: Stored XSS through article titles**

          Titles are contributor-supplied text but are emitted as raw HTML, so a title can run script in every visitor's browser. Escape them on output.

          ```suggestion
              echo htmlspecialchars($row['title'], ENT_QUOTES | ENT_SUBSTITUTE, 'UTF-8') . ' (' . $published->format('Y-i-d') . ')';
          ```
        - |-
          **Critical: Stored XSS through article titles**

          Contributor-supplied text is output without escaping, so markup in a title runs in every visitor's browser.

          ```suggestion
              echo htmlspecialchars($row['title'], ENT_QUOTES, 'UTF-8') . ' (' . $published->format('Y-i-d') . ')';
          ```
        - |-
          **Critical: Stored XSS through article titles**

          A contributor can run script in every visitor's browser by putting HTML in a title, which is echoed raw. Output it with `htmlspecialchars($row['title'], ENT_QUOTES, 'UTF-8')`.
- code: |
    import json
    import os
    import time
    import unittest

    from app.sessions import SessionStore


    class SessionStoreTest(unittest.TestCase):
        def test_session_expires_after_ttl(self):
            store = SessionStore(ttl_ms=200)
            token = store.create("ada")
            time.sleep(250)
            self.assertIsNone(store.get(token))

        def test_export_lists_every_user(self):
            os.environ["SESSION_EXPORT_FORMAT"] = "json"
            store = SessionStore(ttl_ms=60_000)
            store.create("ada")
            store.create("grace")
            store.export("/tmp/sessions.json")
            users = json.loads(open("/tmp/sessions.json"))["users"]
            self.assertTrue(users.sort(), ["ada", "grace"])
  lines:
    13:
      - - |-
          **High: Test sleeps for 250 seconds**

          `time.sleep` takes seconds. This stalls the suite for over four minutes and would pass even if the 200 ms TTL were treated as 200 seconds.

          ```suggestion
                  time.sleep(0.25)
          ```
        - |-
          **High: Test sleeps for 250 seconds**

          `time.sleep` takes seconds. This stalls the suite for over four minutes and would pass even if the 200 ms TTL were treated as seconds.

          ```suggestion
                  time.sleep(0.25)
          ```
        - |-
          **High: The test sleeps for over four minutes**

          Every run stalls for 250 seconds, since `time.sleep` takes seconds. It would also pass if the TTL were wrongly treated as 200 seconds. Wait 250 ms, or inject a fake clock.

          ```suggestion
                  time.sleep(0.25)
          ```
    17:
      - - |-
          **Medium: Environment change leaks into other tests**

          `SESSION_EXPORT_FORMAT` is never restored, so later tests depend on execution order. Use `unittest.mock.patch.dict(os.environ, ...)` to scope it to this test.
        - |-
          **Medium: Environment change leaks into other tests**

          `SESSION_EXPORT_FORMAT` is never restored, making later tests depend on run order. Wrap the test in `unittest.mock.patch.dict(os.environ, {"SESSION_EXPORT_FORMAT": "json"})`.
        - |-
          **Medium: The environment variable leaks into later tests**

          Every later test in the process inherits this export format, so results depend on test order. Import `patch` from `unittest.mock` and wrap the body in `with patch.dict(os.environ, {"SESSION_EXPORT_FORMAT": "json"}):` so the previous value is restored.
    21:
      - - |-
          **Medium: Export uses a fixed, shared path**

          Parallel runs can overwrite each other's `/tmp/sessions.json`, and a file left by an earlier run can hide a broken export. Export into a `tempfile.TemporaryDirectory()` and read it back from there.
        - |-
          **Medium: Export uses a fixed shared path**

          Parallel runs can overwrite each other's `/tmp/sessions.json`, and a leftover file could hide an export that wrote nothing. Use a `tempfile.TemporaryDirectory()` for this test.
        - |-
          **Medium: The fixed temp path is shared between runs**

          Parallel runs can overwrite each other's export, and a file left by an earlier run can hide an export that writes nothing. Create a `tempfile.TemporaryDirectory()` for this test and use a path inside it both here and on line 22.
    22:
      - - |-
          **High: json.loads is given a file object**

          `json.loads` expects a string or bytes, so this raises `TypeError` before the assertion is reached. Use `json.load`.

          ```suggestion
                  with open("/tmp/sessions.json") as exported:
                      users = json.load(exported)["users"]
          ```
        - |-
          **High: `json.loads` is given a file object**

          It expects a string or bytes, so this raises `TypeError` before the assertion. Use `json.load`.

          ```suggestion
                  with open("/tmp/sessions.json", encoding="utf-8") as exported:
                      users = json.load(exported)["users"]
          ```
        - |-
          **High: `json.loads` is given a file object**

          This test always errors with `TypeError` before reaching its assertion, because `json.loads` takes a string or bytes. Use `json.load` to read from a file.

          ```suggestion
                  with open("/tmp/sessions.json", encoding="utf-8") as f:
                      users = json.load(f)["users"]
          ```
    23:
      - - |-
          **High: assertTrue does not compare its arguments**

          The second argument is only the failure message, so the expected users are never checked and any non-empty list would pass. Use `assertEqual`.

          ```suggestion
                  self.assertEqual(sorted(users), ["ada", "grace"])
          ```
        - |-
          **High: `assertTrue` does not compare its arguments**

          The second argument is only the failure message, so the expected users are never checked. Use `assertEqual` on the sorted list.

          ```suggestion
                  self.assertEqual(sorted(users), ["ada", "grace"])
          ```
        - |-
          **High: `assertTrue` does not compare the lists**

          Missing or wrong users are never detected: the second argument to `assertTrue` is only the failure message, so with the sort fixed any non-empty list passes. Use `assertEqual` to compare against the expected names.
      - - |-
          **High: list.sort() returns None**

          `users.sort()` sorts in place, so the assertion receives `None` and always fails. Use `sorted(users)`.

          ```suggestion
                  self.assertTrue(sorted(users), ["ada", "grace"])
          ```
        - |-
          **High: `list.sort()` returns `None`**

          It sorts in place, so the assertion receives `None` and always fails. Use `sorted(users)`.

          ```suggestion
                  self.assertTrue(sorted(users), ["ada", "grace"])
          ```
        - |-
          **High: `list.sort()` returns `None`**

          The assertion fails even when the export is correct, because `users.sort()` sorts in place and passes `None` to it. Use `sorted(users)`.
- code: |
    class InterviewsController < ApplicationController
      before_action :require_candidate

      # Books a free, future slot for the signed-in candidate and sends
      # a reminder 24 hours before it starts.
      def create
        slot = InterviewSlot.find(params[:slot_id])
        slot.update!(candidate: current_candidate)
        InterviewMailer.reminder(slot).deliver_later(wait_until: slot.starts_at + 24.minutes)
        render json: { id: slot.id, starts_at: slot.starts_at }, status: :created
      end

      # Releases one of the signed-in candidate's own slots.
      def destroy
        slot = InterviewSlot.find_by(id: params[:id])
        slot.update!(candidate: nil)
        head :no_content
      end
    end
  lines:
    7:
      - - |-
          issue (blocking): Past slots can be booked

          Nothing here checks `starts_at`, although the action is meant to book only future slots. Reject any slot whose start is not after `Time.current`.
        - |-
          issue (blocking): Past slots can be booked

          The lookup accepts any slot, although only future ones should be bookable. Reject the request unless `slot.starts_at.future?`.
        - |-
          issue (blocking): Slots in the past can be booked

          A candidate can get a 201 for an interview that has already happened, since nothing here checks `starts_at`. Restrict the lookup with `where("starts_at > ?", Time.current)` and reject other slots with a 4xx.
    8:
      - - |-
          issue (blocking): An existing booking can be overwritten

          The update never checks that the slot is free, so one candidate can take another's interview. Check and assign inside `slot.with_lock` so concurrent requests cannot both succeed, and return 409 if it is taken.
        - |-
          issue (blocking): Booking overwrites another candidate's slot

          Nothing checks that the slot is free, so an existing booking is silently replaced. Check and assign inside `slot.with_lock` so that concurrent requests cannot both succeed, and return 409 if it is taken.
        - |-
          issue (blocking): Booking overwrites another candidate's slot

          A candidate silently loses their interview when someone else posts the same `slot_id`, because the update never checks that the slot is free. Check and assign inside `slot.with_lock`, so simultaneous requests cannot both win, and return 409 if it is taken.
    9:
      - - |-
          issue (blocking): The reminder is scheduled after the interview starts

          Adding to `starts_at` means the reminder arrives too late to be useful. Subtract the lead time instead.
        - |-
          issue (blocking): The reminder is scheduled after the interview starts

          Adding to `starts_at` makes the email arrive too late. Subtract the lead time instead.
        - |-
          issue (blocking): The reminder is sent after the interview starts

          Candidates are reminded when it is already too late, because the offset is added to `starts_at`. Subtract it.
      - - |-
          issue (blocking): The reminder offset is in minutes instead of hours

          The documented lead time is 24 hours, but this uses `24.minutes`. Use `24.hours`.
        - |-
          issue (blocking): The reminder offset is in minutes instead of hours

          The documented lead time is 24 hours. Replace `24.minutes` with `24.hours`.
        - |-
          issue (blocking): The reminder offset is in minutes, not hours

          Even with the sign corrected, candidates get 24 minutes' notice instead of the promised day. Use `24.hours`.
    15:
      - - |-
          issue (blocking, security): Any candidate can release someone else's slot

          The lookup is not scoped to the signed-in candidate, so changing the ID cancels another person's interview. Add `candidate: current_candidate` to the conditions.
        - |-
          issue (blocking, security): Any candidate can release anyone's slot

          The lookup is not scoped to the signed-in candidate, so changing the ID cancels someone else's interview. Restrict it with `where(candidate: current_candidate)`.
        - |-
          issue (blocking): Any candidate can cancel anyone's interview

          A signed-in candidate can release other people's bookings just by changing the ID, as the lookup is not scoped to the owner. Look it up through `InterviewSlot.where(candidate: current_candidate)`.
      - - |-
          issue (blocking): An unknown slot ID returns a 500

          A stale or mistyped ID produces a server error: `find_by` returns `nil` and the next line raises `NoMethodError`. Use `find` or `find_by!` so Rails responds with 404.
    16:
      - - |-
          issue (blocking): An unknown slot ID causes a 500

          `find_by` returns `nil` when nothing matches, so `update!` raises `NoMethodError`. Use `find_by!` to respond with 404.
        - |-
          issue (blocking): An unknown slot ID causes a 500

          `find_by` returns nil when nothing matches, so `update!` raises `NoMethodError`. Use `find` or `find_by!` so that Rails responds with 404.
- code: |
    import subprocess
    from concurrent.futures import ThreadPoolExecutor
    from pathlib import Path


    def convert(source: Path, title: str, out_dir: Path) -> Path:
        """Build an EPUB with the author's chosen title. Raises if pandoc fails."""
        target = out_dir / (source.name.rstrip(".md") + ".pdf")
        subprocess.run(f"pandoc {source} -t epub -M title='{title}' -o {target}", shell=True)
        return target


    def build_catalogue(books, out_dir: Path):
        """Convert (source, title) pairs, four at a time, and return the output paths."""
        out_dir.mkdir(parents=True, exist_ok=True)
        outputs = []
        with ThreadPoolExecutor(max_workers=4) as pool:
            for source, title in books:
                outputs.append(pool.submit(convert, title, source, out_dir).result())
        return outputs
  lines:
    8:
      - - |-
          issue (blocking): The EPUB is given a `.pdf` extension

          Pandoc treats a `.pdf` output path as a request for a PDF, which conflicts with `-t epub`. Use `.epub`.
        - |-
          issue (blocking): The EPUB target has a `.pdf` extension

          Pandoc treats a `.pdf` output as a request for a PDF, which conflicts with `-t epub`. Use `.epub`.
        - |-
          issue (blocking): The EPUB target has a `.pdf` extension

          Users will not get a usable `.epub` file: pandoc treats a `.pdf` target as a request for PDF output, which conflicts with `-t epub`. Change the extension to `.epub`.
      - - |-
          issue (blocking): `rstrip` removes characters, not a suffix

          It strips every trailing `.`, `m` and `d`, so `poem.md` becomes `poe` and different books can end up with the same output name. Use `source.stem`.
        - |-
          issue (blocking): `rstrip` removes characters rather than a suffix

          It strips every trailing `.`, `m` and `d`, so `poem.md` becomes `poe` and different books can collide on one output. Use `source.stem`.
        - |-
          issue (blocking): `rstrip` removes letters from the book's name

          `poem.md` becomes `poe`, and `road.md` and `roam.md` both become `roa`, so one book overwrites the other. `rstrip` strips a set of characters, not a suffix. Use `source.stem`.
    9:
      - - |-
          issue (blocking, security): Shell injection through the title and paths

          The author's title is interpolated into a shell command, so a single quote can break out and run arbitrary commands. Ordinary apostrophes and paths with spaces also break it. Pass an argument list and remove `shell=True`.
        - |-
          issue (blocking, security): Shell injection through the title and paths

          An apostrophe in the author's title ends the quoting and lets the rest run as shell commands. Drop `shell=True` and pass a list: `["pandoc", str(source), "-t", "epub", "-M", f"title={title}", "-o", str(target)]`.
        - |-
          issue (blocking): Titles and paths allow shell injection

          An author can run commands on the build host through a crafted title, and an ordinary apostrophe or a space in a path breaks the build. Drop `shell=True` and pass a list: `["pandoc", str(source), "-t", "epub", "-M", f"title={title}", "-o", str(target)]`.
      - - |-
          issue (blocking): Pandoc failures are ignored

          The exit status is never checked, so a failed conversion returns a path to a missing or stale file instead of raising as documented. Pass `check=True`.
        - |-
          issue (blocking): Pandoc failures are ignored

          The exit status is never checked, so a failed conversion returns a path that may not exist. Pass `check=True` to raise as documented.
        - |-
          issue (blocking): Pandoc failures are reported as success

          The catalogue lists missing or stale files when a conversion fails, because the exit status is ignored. Pass `check=True` so it raises as documented.
    19:
      - - |-
          issue (blocking): `source` and `title` are swapped

          `convert` takes `(source, title, out_dir)`. It receives the title string as `source`, so `source.name` raises `AttributeError`. Use `pool.submit(convert, source, title, out_dir)`.
        - |-
          issue (blocking): `source` and `title` are swapped

          `convert` takes `(source, title, out_dir)`. Passing the title first makes `source.name` raise `AttributeError`. Use `pool.submit(convert, source, title, out_dir)`.
        - |-
          issue (blocking): `source` and `title` are swapped

          Every non-empty catalogue fails on its first book with `AttributeError`, because `convert` reads `.name` from the title string. Call `pool.submit(convert, source, title, out_dir)`.
      - - |-
          issue (non-blocking): Conversions run one at a time

          Calling `.result()` straight after `submit` waits for each book before queuing the next, so the four workers never overlap. Submit all the jobs first, then collect their results.
        - |-
          issue (performance): Conversions run one at a time

          Calling `.result()` immediately blocks the loop until that book finishes. Submit all the jobs first, then collect their results.
        - |-
          issue (blocking): Books are converted one at a time

          Builds take up to four times longer than intended, because `.result()` waits for each job before the next is submitted. Submit all the jobs first, then collect their results in order.
- code: |
    import { db } from "./db";
    import { Auction } from "./types";

    const EXTENSION_SECONDS = 120;

    /**
     * Places a bid on an open auction. The bid must beat the current price by at
     * least minIncrementCents. Every accepted bid extends the end by two minutes.
     */
    export async function placeBid(auctionId: string, bidderId: string, cents: number) {
      const auction: Auction | null = await db.auctions.findById(auctionId);
      if (!auction) throw new Error("Auction not found");
      if (Date.now() >= auction.endsAt.getTime()) throw new Error("Auction has ended");
      if (cents <= auction.priceCents) throw new Error("Bid too low");

      const endsAt = new Date(auction.startsAt.getTime() + EXTENSION_SECONDS);
      await db.auctions.update(auctionId, { priceCents: cents, leaderId: bidderId, endsAt });
      db.bids.insert({ auctionId, bidderId, cents: auction.priceCents, at: new Date() });
      return { accepted: true, endsAt };
    }
  lines:
    14:
      - - The minimum increment is not enforced, so a bid just one cent above the current price is accepted. Reject the bid when `cents < auction.priceCents + auction.minIncrementCents`.
        - This only checks that the bid exceeds the current price; the documented `minIncrementCents` is never enforced, so a one-cent raise takes the lead. Reject the bid when `cents < auction.priceCents + auction.minIncrementCents`.
        - A bidder can take the lead by a single cent, because the documented minimum increment is never enforced. Also reject bids where `cents < auction.priceCents + auction.minIncrementCents`.
    16:
      - - The new end is calculated from `startsAt`, so a bid moves the end back to near the start and closes the auction. Extend from `auction.endsAt` instead.
        - The new end time is based on `startsAt` rather than `endsAt`. The first accepted bid moves the end back to around the start time, which closes the auction instead of extending it. Add the extension to `auction.endsAt.getTime()`.
        - The first accepted bid normally ends the auction at once, because the new end is calculated from `startsAt` and lands in the past. Extend from `auction.endsAt`.
      - - '`getTime()` is in milliseconds, so adding `EXTENSION_SECONDS` adds 120 ms rather than two minutes. Use `EXTENSION_SECONDS * 1000`.'
        - '`getTime()` is in milliseconds but `EXTENSION_SECONDS` is in seconds, so this adds 120 ms rather than two minutes. Use `EXTENSION_SECONDS * 1000`.'
        - Bidders get an extra 120 milliseconds instead of two minutes, so they have no time to answer a late bid. `getTime()` is in milliseconds, so add `EXTENSION_SECONDS * 1000`.
    17:
      - - The read, check and update are not atomic. Two concurrent bids can both pass against the same old price, and the lower one can overwrite the higher. Lock the row in a transaction, or make the update conditional on the price you read and retry on conflict.
        - The price check and this update aren't atomic. Two concurrent bids can both pass against the same old price, and the lower one can write last and become the leader. Lock the row in a transaction, or make the update conditional on the price you read and retry if nothing matched.
        - With concurrent bids, a lower one can overwrite a higher one and win while both bidders are told they were accepted. Both pass the checks against the same stale price. Lock the row in a transaction, or make the update conditional on the price that was read and revalidate on conflict.
    18:
      - - The insert is not awaited, so the bid is reported as accepted before it is recorded, and a failure becomes an unhandled rejection. Await it, ideally in the same transaction as the update.
        - 'The insert isn''t awaited, so the caller gets `accepted: true` even if the bid is never recorded, and a failure becomes an unhandled rejection that can end the process. Await it, ideally in the same transaction as the auction update.'
        - A bidder can be told their bid was accepted when it was never recorded. The insert isn't awaited, so a failure becomes an unhandled rejection that can also take down the process. Await it in the same transaction as the auction update.
      - - The bid record stores `auction.priceCents`, the price before this bid, so the history shows the wrong amount. Store `cents`.
        - The bid record stores `auction.priceCents`, the price before this bid, instead of the amount offered. Every entry in the history will have the wrong amount. Store `cents`.
        - Bid history shows the previous price instead of what this bidder offered, so it won't match the winning price. `auction.priceCents` was read before the update. Store `cents`.
- code: |
    const EARTH_RADIUS_KM = 6371;
    const rad = (deg) => (deg * Math.PI) / 180;

    /** Great-circle distance in metres between two { lat, lng } points in degrees. */
    function distance(a, b) {
      const dLat = rad(b.lat - a.lat);
      const dLng = rad(b.lng - a.lng);
      const h = Math.sin(dLat / 2) ** 2 + Math.cos(a.lat) * Math.cos(rad(b.lng)) * Math.sin(dLng / 2) ** 2;
      return 2 * EARTH_RADIUS_KM * Math.asin(Math.min(1, Math.sqrt(h)));
    }

    /** Returns up to `limit` pins, closest first. The input array is left unchanged. */
    function nearestPins(pins, origin, limit = 10) {
      const ranked = pins.sort((p, q) => distance(origin, q) - distance(origin, p));
      return ranked.slice(0, limit);
    }

    module.exports = { distance, nearestPins };
  lines:
    8:
      - - '`a.lat` is in degrees, but `Math.cos` expects radians. This gives wrong distances and can make `h` negative, producing `NaN`. Use `Math.cos(rad(a.lat))`.'
        - '`Math.cos(a.lat)` receives degrees but expects radians. This gives wrong distances and can make `h` negative, producing `NaN`. Use `Math.cos(rad(a.lat))`.'
        - Distances between different longitudes are wrong and can be `NaN`, which scrambles the ranking. `Math.cos(a.lat)` is given degrees but expects radians. Use `Math.cos(rad(a.lat))`.
      - - The haversine formula uses the cosines of both latitudes, but the second factor uses `b.lng`, so distances are wrong whenever the longitudes differ. Use `Math.cos(rad(b.lat))`.
        - The haversine formula multiplies the cosines of the two latitudes, but the second factor uses `b.lng`. That gives the wrong distance for points whose longitudes differ. Use `Math.cos(rad(b.lat))`.
        - East-west distances are distorted, so the wrong pins can rank as nearest. The haversine formula needs the cosine of both latitudes, but this uses `b`'s longitude. Use `Math.cos(rad(b.lat))`.
    9:
      - - The radius is in kilometres, so the result is 1000 times smaller than the documented metres. Multiply by 1000 or define the radius in metres.
        - The function is documented to return metres, but the radius is in kilometres, so results are 1000 times too small. Multiply by 1000 or use a radius of `6371000` metres.
        - 'Callers get distances 1,000 times too small: a pin 5 km away reads as 5 metres. The function promises metres but uses a radius in kilometres. Multiply by 1000 or define the radius in metres.'
    14:
      - - The comparator sorts by descending distance, so the function returns the farthest pins. Use `distance(origin, p) - distance(origin, q)`.
        - The comparator sorts by descending distance, so the function returns the farthest pins. Use `distance(origin, p) - distance(origin, q)` to put the closest first.
        - Users are shown the farthest pins, and the limit drops the nearest ones. The comparator sorts in descending order. Use `distance(origin, p) - distance(origin, q)`.
      - - '`sort` works in place, so this reorders the caller''s array even though the doc says it is left unchanged. Sort a copy with `[...pins].sort(...)`.'
        - '`sort` works in place, so this reorders the caller''s array despite the promise to leave it unchanged. Sort a copy with `[...pins].sort(...)`.'
        - The caller's array is reordered despite the documented promise, which affects anything else that displays or indexes it. `sort` works in place, so sort a copy with `[...pins].sort(...)`.
- code: |
    const express = require("express");
    const fs = require("fs");
    const path = require("path");
    const { requireLogin } = require("./auth");
    const albums = require("./albums");

    const router = express.Router();
    const rawImage = express.raw({ type: "image/jpeg", limit: "25mb" });

    // Adds a photo to an album. Only the owner may upload. Unknown albums give 404.
    router.post("/albums/:id/photos", requireLogin, rawImage, async (req, res) => {
      try {
        const album = await albums.findById(req.params.id);
        if (album.archived) return res.status(409).json({ error: "Album is archived" });
        fs.writeFileSync(path.join("/srv/photos", String(album.id), req.query.name), req.body);
        await albums.addPhoto(album.id, { name: req.query.name, uploadedBy: req.user.id });
        res.status(201).json({ name: req.query.name });
      } catch (err) {
        res.json({ error: err.stack });
      }
    });

    module.exports = router;
  lines:
    14:
      - - Any logged-in user can upload to someone else's album. Return 403 unless `req.user.id` is the album's owner.
      - - An unknown album makes `album.archived` throw instead of giving a 404. Check for a missing album first.
        - An unknown album throws on `album.archived` instead of giving 404. Check `!album` first.
        - An unknown album triggers a `TypeError` instead of the documented 404. Check `!album` first and return 404.
    15:
      - - Ownership is never checked, so any logged-in user can upload to any album. Return 403 unless `req.user.id` is the owner.
        - Ownership is never checked, so any logged-in user can upload to any album. Return 403 unless `req.user.id` is the owner.
      - - A `req.query.name` containing `../` can overwrite files outside the album directory. Generate the filename on the server.
        - '`req.query.name` allows path traversal via `../`, letting users overwrite files outside the album. Generate the filename on the server.'
        - An uploader can overwrite any file the server can write to by putting `../` in `name`. Generate the stored filename on the server.
      - - '`writeFileSync` blocks the event loop while writing up to 25 MB. Use `await fs.promises.writeFile`.'
        - '`writeFileSync` blocks the event loop while writing up to 25 MB. Use `await fs.promises.writeFile`.'
        - All other requests stall while up to 25 MB is written synchronously. Use `await fs.promises.writeFile`.
    19:
      - - This exposes the stack trace to the client. Log it and return a generic message.
        - '`err.stack` exposes server internals to the client. Log it and send a generic message.'
        - Clients can see internal paths and code details in the stack trace. Log it on the server and return a generic message.
      - - Failures are sent with HTTP 200. Set `res.status(500)`.
        - Failures are returned with HTTP 200. Set status 500.
        - Failed uploads look successful to clients and monitoring because they return 200. Set status 500.
- code: |
    import { gateway, Device, PushMessage } from "./gateway";
    import { logger } from "./logger";

    const MAX_ATTEMPTS = 3;
    const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

    /** Tries at most MAX_ATTEMPTS times. Resolves to true only if the push was delivered. */
    export async function sendPush(device: Device, message: PushMessage): Promise<boolean> {
      for (let attempt = 0; attempt <= MAX_ATTEMPTS; attempt++) {
        const res = await gateway.send(device.token, device.authSecret, message);
        if (res.ok) return true;
        if (res.status !== 429 && res.status < 500) return false;
        logger.warn(`Push to ${device.id} (${device.authSecret}) failed with ${res.status}`);
        // Exponential backoff, unless the gateway names its own delay.
        await sleep(res.retryAfterSeconds ?? 500 * (2 ^ attempt));
      }
      return false;
    }

    /** Pushes to every device that has not opted out and returns the number delivered. */
    export async function broadcast(devices: Device[], message: PushMessage): Promise<number> {
      return devices.filter((d) => d.optedOut).filter(async (d) => await sendPush(d, message)).length;
    }
  lines:
    9:
      - - '`<=` makes four attempts instead of three. Use `attempt < MAX_ATTEMPTS`.'
        - Counting from 0 with `<=` makes four attempts instead of three. Use `< MAX_ATTEMPTS`.
        - A failing push is tried four times instead of three, adding load to a struggling gateway. Use `attempt < MAX_ATTEMPTS`.
    13:
      - - This writes the device's `authSecret` to the logs. Remove it from the message.
        - This writes `device.authSecret` to the logs. Remove it.
        - Anyone with log access can read device auth secrets. Remove `device.authSecret` from the message.
    15:
      - - '`^` is XOR, not exponentiation, so the delays are 1000, 1500 and 0 ms. Use `2 ** attempt`.'
        - '`^` is XOR, not exponentiation, so the delays don''t grow exponentially. Use `2 ** attempt`.'
        - 'The third attempt is followed by no backoff at all: `^` is XOR, giving delays of 1000, 1500 and 0 ms. Use `2 ** attempt`.'
      - - '`retryAfterSeconds` is in seconds, but `sleep` takes milliseconds. Multiply it by 1000 when present.'
        - '`retryAfterSeconds` is in seconds but `sleep` takes milliseconds. Multiply it by 1000.'
        - Retries come 1,000 times sooner than the gateway asked, prolonging rate limiting. Convert `retryAfterSeconds` to milliseconds when it is set.
    22:
      - - The filter is inverted, so only opted-out devices get the push. Use `!d.optedOut`.
        - The filter is inverted and pushes only to devices that opted out. Use `!d.optedOut`.
        - Only people who opted out get the push, and everyone else gets nothing. Filter on `!d.optedOut`.
      - - '`filter` treats every promise as truthy, so all sends count as delivered without being awaited. Await `Promise.all` over the sends and count the `true` results.'
        - '`filter` treats every promise as truthy, so this counts all devices without waiting for delivery. Await `Promise.all` and count the `true` results.'
        - Failed and unfinished pushes count as delivered, because the async filter returns a truthy promise. Await the sends with `Promise.allSettled` and count those that resolve to `true`.
- code: |
    import { test, expect, jest } from "@jest/globals";
    import { createSurvey, submitResponse, averageRating } from "../src/surveys";

    test("rejects a response one day after the survey closes", async () => {
      const survey = await createSurvey({ closesAt: new Date("2024-03-10T00:00:00Z") });
      Date.now = jest.fn(() => Date.UTC(2024, 2, 9));
      expect(submitResponse(survey.id, { rating: 4 })).rejects.toThrow("Survey is closed");
    });

    test("averages the ratings of all responses", async () => {
      const survey = await createSurvey({ closesAt: new Date("2999-01-01T00:00:00Z") });
      for (const rating in [2, 4, 5]) submitResponse(survey.id, { rating });
      const average = await averageRating(survey.id);
      expect(average).toBeCloseTo(11 / 3, 2);
    });

    test("has no average before the first response", async () => {
      const survey = await createSurvey({ closesAt: new Date("2999-01-01T00:00:00Z") });
      expect(await averageRating(survey.id)).toBeNull();
    });
  lines:
    6:
      - - '`Date.now` is never restored, so the fake clock leaks into later tests. Use `jest.spyOn` and restore it in `afterEach`.'
        - '`Date.now` is never restored, so the mock leaks into later tests. Use `jest.spyOn` and restore it in `afterEach`.'
        - Later tests inherit the frozen clock, making results depend on test order. Use `jest.spyOn(Date, "now")` and restore it in `afterEach`.
      - - '`Date.UTC(2024, 2, 9)` is 9 March, the day before the survey closes. Use `Date.UTC(2024, 2, 11)`.'
        - '`Date.UTC(2024, 2, 9)` is March 9, the day before the survey closes. Use `Date.UTC(2024, 2, 11)`.'
        - Late responses go untested, because the mocked date is 9 March, a day before the survey closes. Use `Date.UTC(2024, 2, 11)`.
    7:
      - - The `rejects` assertion is not awaited, so the test can finish before it is checked. Add `await`.
        - The `.rejects` assertion isn't awaited, so the test finishes before it is checked. Add `await`.
        - This test can pass even when closed surveys accept responses, because it ends before the assertion settles. Add `await` before `expect`.
    12:
      - - '`submitResponse` is not awaited, so the average may be read before the responses are stored. Await each call.'
        - '`submitResponse` isn''t awaited, so the average may be read before the responses are stored. Await each call.'
        - The test can fail intermittently because the average may be read before the responses are saved. Await each `submitResponse`.
      - - '`for...in` yields the keys `"0"`, `"1"` and `"2"`, not the ratings. Use `for...of`.'
        - '`for...in` yields the keys `"0"`, `"1"` and `"2"`, not the ratings. Use `for...of`.'
        - The test fails on correct code because `for...in` submits the keys `"0"`, `"1"` and `"2"` as ratings. Use `for...of`.
- code: |
    import { useEffect, useRef, useState } from "react";

    /** Podcast player. Shows the elapsed time as m:ss, for example 4:07. */
    export default function EpisodePlayer({ episode }) {
      const audio = useRef(null);
      const [seconds, setSeconds] = useState(0);

      useEffect(() => {
        setInterval(() => setSeconds(Math.floor(audio.current.currentTime)), 500);
      }, [episode.id]);

      const elapsed = `${Math.round(seconds / 60)}:${seconds % 60}`;
      const skip = (deltaSeconds) => { audio.current.currentTime += deltaSeconds; };

      return (
        <section>
          <h2>{episode.title}</h2>
          <audio ref={audio} src={episode.audioUrl} controls />
          <span>{elapsed}</span>
          <button type="button" onClick={skip(15)}>Back 15 seconds</button>
          <div dangerouslySetInnerHTML={{ __html: episode.rssItem.description }} />
        </section>
      );
    }
  lines:
    9:
      - - |-
          **High: Interval is never cleared**

          Each episode change adds another timer. After unmount they keep firing and throw because `audio.current` is null. Return a cleanup function.

          ```suggestion
              const timer = setInterval(() => setSeconds(Math.floor(audio.current.currentTime)), 500);
              return () => clearInterval(timer);
          ```
        - |-
          **High: Interval is never cleared**

          Each episode change adds another timer. After unmount they keep firing and throw because `audio.current` is null. Return a cleanup function.

          ```suggestion
              const timer = setInterval(() => setSeconds(Math.floor(audio.current?.currentTime ?? 0)), 500);
              return () => clearInterval(timer);
          ```
        - |-
          **High: The interval is never cleared**

          Each episode change adds another timer, and after unmount they all throw every 500 ms because `audio.current` is null. Return a cleanup function.

          ```suggestion
              const timer = setInterval(() => setSeconds(Math.floor(audio.current.currentTime)), 500);
              return () => clearInterval(timer);
          ```
    12:
      - - |-
          **Low: Seconds are not zero-padded**

          247 seconds displays as `4:7` rather than the documented `4:07`.

          ```suggestion
            const elapsed = `${Math.round(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
          ```
        - |-
          **Low: Seconds are not zero-padded**

          247 seconds displays as `4:7` rather than the documented `4:07`.

          ```suggestion
            const elapsed = `${Math.round(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
          ```
        - |-
          **Low: Seconds are not zero-padded**

          Listeners see `4:7` instead of the documented `4:07`. Use `String(seconds % 60).padStart(2, "0")`.
      - - |-
          **Medium: Minutes round up**

          `Math.round` advances the minute at 30 seconds, so 90 seconds displays as `2:30`. Use `Math.floor`.

          ```suggestion
            const elapsed = `${Math.floor(seconds / 60)}:${seconds % 60}`;
          ```
        - |-
          **Medium: Minutes round up**

          `Math.round` advances the minute halfway through it, so 30 seconds displays as `1:30`.

          ```suggestion
            const elapsed = `${Math.floor(seconds / 60)}:${seconds % 60}`;
          ```
        - |-
          **Medium: Minutes are rounded up**

          The clock is a minute ahead for the second half of every minute, so 30 seconds shows as `1:30`. Use `Math.floor(seconds / 60)`.
    20:
      - - |-
          **Medium: Back button seeks forward**

          `skip` adds its argument to `currentTime`, so `15` moves playback ahead. Pass `-15` to match the label.
        - |-
          **Medium: Back button seeks forwards**

          `skip` adds its argument to `currentTime`, so going back requires `-15`. The suggestion puts the call inside a handler so that it runs on click.

          ```suggestion
                <button type="button" onClick={() => skip(-15)}>Back 15 seconds</button>
          ```
        - |-
          **Medium: The Back button skips forward**

          Once the handler is wired up, "Back 15 seconds" moves playback 15 seconds ahead, because `skip` adds its argument. Pass `-15`.
      - - |-
          **Critical: skip is called during render**

          `onClick={skip(15)}` runs immediately. `audio.current` is null on the first render, so the component crashes. Pass a function instead.

          ```suggestion
                <button type="button" onClick={() => skip(15)}>Back 15 seconds</button>
          ```
        - |-
          **Critical: `skip` is called during render**

          This invokes `skip` instead of passing a handler. `audio.current` is null on the first render, so the component crashes.

          ```suggestion
                <button type="button" onClick={() => skip(15)}>Back 15 seconds</button>
          ```
        - |-
          **Critical: `skip` runs during render**

          The player crashes on its first render, because `skip` is called immediately while `audio.current` is still null. Pass a function instead: `onClick={() => skip(...)}`.
    21:
      - - |-
          **Critical: XSS through the RSS description**

          Feed content is inserted as unsanitised HTML, which lets a publisher run script in the app's origin. Sanitise it with a library such as DOMPurify, or render it as text.

          ```suggestion
                <div>{episode.rssItem.description}</div>
          ```
        - |-
          **Critical: XSS through the RSS description**

          Feed content is controlled by the publisher and is injected as raw HTML, so it can run script in the listener's session. Render it as text, or sanitise it with DOMPurify if formatting is needed.

          ```suggestion
                <div>{episode.rssItem.description}</div>
          ```
        - |-
          **Critical: XSS through the RSS description**

          Whoever controls a feed can run script in listeners' sessions, because its HTML is inserted with no sanitising here. Render it as text, or pass it through a sanitiser such as DOMPurify if formatting is needed.

          ```suggestion
                <div>{episode.rssItem.description}</div>
          ```
- code: |
    <script setup>
    import { ref, watch } from "vue";

    const props = defineProps({ queueId: { type: Number, required: true } });
    const query = ref("");
    const tickets = ref([]);

    // Reload whenever the agent edits the search or switches queue.
    watch([query, props.queueId], async () => {
      tickets.value = await (await fetch(`/api/queues/${props.queueId}/tickets?q=${query.value}`)).json();
    }, { immediate: true });

    // A ticket is overdue once it has been unresolved for longer than its SLA.
    const isOverdue = (t) => t.status === "resolved" && Date.now() - Date.parse(t.openedAt) > t.slaHours * 60 * 1000;
    </script>

    <template>
      <input v-model="query" type="search" aria-label="Search tickets" />
      <ul>
        <li v-for="t in tickets" :key="t.id" :class="{ overdue: isOverdue(t) }">{{ t.subject }}</li>
      </ul>
    </template>
  lines:
    9:
      - - |-
          **High: Switching queue does not reload tickets**

          `props.queueId` evaluates to a plain number, which is not a valid watch source. The previous queue's tickets stay on screen until the search changes. Use a getter.

          ```suggestion
          watch([query, () => props.queueId], async () => {
          ```
        - |-
          **High: Queue changes are not watched**

          `props.queueId` evaluates to a plain number, which is not a valid watch source. Switching queues leaves the old tickets on screen. Pass a getter.

          ```suggestion
          watch([query, () => props.queueId], async () => {
          ```
        - |-
          **High: Switching queue does not reload tickets**

          Agents keep seeing the previous queue's tickets, because `props.queueId` is evaluated once to a plain number, which Vue cannot watch. Use a getter.

          ```suggestion
          watch([query, () => props.queueId], async () => {
          ```
    10:
      - - |-
          **Medium: Stale responses can overwrite newer results**

          Every keystroke starts a request and the last one to finish wins, even if it was for an older search. Cancel the previous request with an `AbortController` in the watcher's `onCleanup` callback.
        - |-
          **Medium: Stale responses can overwrite newer results**

          Every keystroke starts a request and whichever finishes last wins, even if it belongs to an older search. Abort the previous request with an `AbortController` in the watcher's `onCleanup`.
        - |-
          **Medium: Slow responses overwrite newer results**

          An agent typing quickly can end up with results for an earlier search, since whichever request finishes last wins. Abort the previous request with an `AbortController` in the watcher's `onCleanup`, or discard stale responses.
      - - |-
          **Medium: Search text is not URL-encoded**

          Characters such as `&`, `#` and `+` truncate or alter the query. A search for `#123` sends an empty `q`.

          ```suggestion
            tickets.value = await (await fetch(`/api/queues/${props.queueId}/tickets?q=${encodeURIComponent(query.value)}`)).json();
          ```
        - |-
          **Medium: Search text is not URL-encoded**

          Characters such as `&`, `#` and `+` alter the request. Searching for `#123` sends an empty query.

          ```suggestion
            tickets.value = await (await fetch(`/api/queues/${props.queueId}/tickets?q=${encodeURIComponent(query.value)}`)).json();
          ```
        - |-
          **Medium: The search text is not URL-encoded**

          Searches such as `#123`, `R&D` or `C++` return the wrong tickets, because those characters are read as URL syntax. Use `encodeURIComponent(query.value)`.
      - - |-
          **Medium: Failed requests are not handled**

          A JSON error body is assigned to `tickets` as if it were the list, and a network or parse failure leaves old results showing with no explanation. Check `response.ok`, catch failures and show an error state.
        - |-
          **Medium: Failed requests are not handled**

          A JSON error body is assigned to `tickets` as if it were the list, while a network failure leaves old results with no warning. Check `response.ok`, catch failures and show an error state.
        - |-
          **Medium: Failed requests are not handled**

          When the API fails, agents see stale tickets or blank rows with no explanation: a JSON error body is assigned to `tickets`, and other failures go uncaught. Check `response.ok`, catch failures and show an error state.
    14:
      - - |-
          **High: Overdue check selects resolved tickets**

          The status test is inverted, so unresolved tickets are never flagged while old resolved ones are.

          ```suggestion
          const isOverdue = (t) => t.status !== "resolved" && Date.now() - Date.parse(t.openedAt) > t.slaHours * 60 * 1000;
          ```
        - |-
          **High: Status check is inverted**

          Only resolved tickets can be flagged, so unresolved tickets past their SLA are never highlighted.

          ```suggestion
          const isOverdue = (t) => t.status !== "resolved" && Date.now() - Date.parse(t.openedAt) > t.slaHours * 60 * 1000;
          ```
        - |-
          **High: Only resolved tickets can be overdue**

          Open tickets that breach their SLA are never highlighted, while finished ones are. The status check is inverted, so use `t.status !== "resolved"`.
      - - |-
          **High: SLA hours are treated as minutes**

          `60 * 1000` is one minute in milliseconds, so a four-hour SLA is exceeded after four minutes.

          ```suggestion
          const isOverdue = (t) => t.status === "resolved" && Date.now() - Date.parse(t.openedAt) > t.slaHours * 60 * 60 * 1000;
          ```
        - |-
          **High: SLA hours are treated as minutes**

          `60 * 1000` is one minute, so a four-hour SLA is breached after four minutes.

          ```suggestion
          const isOverdue = (t) => t.status === "resolved" && Date.now() - Date.parse(t.openedAt) > t.slaHours * 60 * 60 * 1000;
          ```
        - |-
          **High: SLA hours are treated as minutes**

          A ticket with a four-hour SLA is flagged after four minutes. Convert hours to milliseconds with `t.slaHours * 60 * 60 * 1000`.
- code: |
    import { useState } from "react";
    import { saveRating } from "./api";

    type Props = { questionId: string; prompt: string; onDone: () => void };

    /** Survey question on a 0 to 10 scale. Calls onDone once the answer has been saved. */
    export function RecommendQuestion({ questionId, prompt, onDone }: Props) {
      const [score, setScore] = useState<number | null>(null);
      const options = Array.from({ length: 10 }, (_, i) => i);

      function submit() {
        if (score) saveRating({ questionId: prompt, score }).finally(onDone);
      }

      return (
        <fieldset id={questionId}>
          <legend>{prompt}</legend>
          {options.map((n) => (
            <button key={Math.random()} type="button" aria-pressed={score !== n} onClick={() => setScore(n)}>{n}</button>
          ))}
          <button type="button" disabled={score === null} onClick={submit}>Next</button>
        </fieldset>
      );
    }
  lines:
    9:
      - - |-
          **High: The scale omits 10**

          A length of 10 produces 0 to 9, so respondents cannot choose the top score.

          ```suggestion
            const options = Array.from({ length: 11 }, (_, i) => i);
          ```
        - |-
          **High: Scale stops at 9**

          A 0 to 10 scale has eleven values. Respondents currently cannot choose 10.

          ```suggestion
            const options = Array.from({ length: 11 }, (_, i) => i);
          ```
        - |-
          **High: The scale stops at 9**

          Respondents cannot choose 10, which biases the survey results downwards. A 0 to 10 scale needs 11 options.

          ```suggestion
            const options = Array.from({ length: 11 }, (_, i) => i);
          ```
    12:
      - - |-
          **High: onDone runs when the save fails**

          `finally` also runs on rejection, so the survey advances and the answer is lost. Call `onDone` from `then`, and catch the failure so the respondent can see it and retry.
        - |-
          **High: Survey advances when saving fails**

          `finally` also runs on rejection, so `onDone` fires and the answer is lost. Call it through `.then(onDone)` and add a `catch` that shows an error and lets the user retry.
        - |-
          **High: The survey advances when saving fails**

          The answer is lost while the respondent believes it was saved, because `finally` also calls `onDone` on rejection. Call it from `.then`, and catch failures to show an error and allow a retry.
      - - |-
          **High: A score of 0 cannot be submitted**

          `0` is falsy, so Next is enabled but does nothing for that valid answer. Compare with `null`.

          ```suggestion
              if (score !== null) saveRating({ questionId: prompt, score }).finally(onDone);
          ```
        - |-
          **High: A score of 0 cannot be submitted**

          Zero is falsy, so Next is enabled but does nothing for the lowest rating. Check for null explicitly.

          ```suggestion
              if (score !== null) saveRating({ questionId: prompt, score }).finally(onDone);
          ```
        - |-
          **High: A score of 0 cannot be submitted**

          Respondents who choose 0 find that Next does nothing, so the most negative answers are lost. Zero is falsy, so test `score !== null`.
      - - |-
          **High: Prompt text is sent as the question ID**

          The rating is submitted under the display text, so it will be rejected or stored against an ID that matches no question.

          ```suggestion
              if (score) saveRating({ questionId, score }).finally(onDone);
          ```
        - |-
          **High: Prompt is sent as the question ID**

          The payload uses the display text as the identifier, so the rating will not be linked to the right question.

          ```suggestion
              if (score) saveRating({ questionId, score }).finally(onDone);
          ```
        - |-
          **High: The prompt is sent as the question ID**

          Answers are rejected or stored against the wrong key, because `questionId` is set to the display text. Call `saveRating({ questionId, score })`.
    19:
      - - |-
          **Medium: Random keys remount the buttons**

          Every render generates new keys, so React recreates all the buttons and keyboard focus is lost after each selection. Use the score as a stable key.

          ```suggestion
                  <button key={n} type="button" aria-pressed={score !== n} onClick={() => setScore(n)}>{n}</button>
          ```
        - |-
          **Medium: Random keys remount the buttons**

          Every render creates new keys, so choosing a score recreates all the buttons and drops keyboard focus.

          ```suggestion
                  <button key={n} type="button" aria-pressed={score !== n} onClick={() => setScore(n)}>{n}</button>
          ```
        - |-
          **Medium: Random keys drop keyboard focus**

          Keyboard and screen reader users lose their place when they pick a score, because new keys remount every button on each render. Use `key={n}`.
      - - |-
          **Medium: aria-pressed is inverted**

          Screen readers announce every option as pressed except the one that is selected.

          ```suggestion
                  <button key={Math.random()} type="button" aria-pressed={score === n} onClick={() => setScore(n)}>{n}</button>
          ```
        - |-
          **Medium: `aria-pressed` is inverted**

          Screen readers announce every option except the selected one as pressed.

          ```suggestion
                  <button key={Math.random()} type="button" aria-pressed={score === n} onClick={() => setScore(n)}>{n}</button>
          ```
        - |-
          **Medium: `aria-pressed` is inverted**

          Screen readers announce every score as pressed except the selected one. Use `aria-pressed={score === n}`.
- code: |
    name: Map tile tests
    on:
      pull_request:
        branches: [main]
    permissions:
      contents: read
    jobs:
      test:
        runs-on: ubuntu-latest
        # Give up after ten minutes.
        timeout-minutes: 600
        steps:
          - uses: actions/checkout@v4
          - uses: actions/setup-node@v4
            with: { node-version: 22 }
          - run: npm ci
          - name: Run tests (required for merge)
            run: echo "Testing ${{ github.event.pull_request.title }}" && npm test -- --coverage --coverageDirectory=coverage || true
          - name: Keep coverage for two weeks
            uses: actions/upload-artifact@v4
            with: { name: coverage, path: reports/coverage, retention-days: 2 }
  lines:
    11:
      - - |-
          issue (non-blocking): The timeout is ten hours instead of ten minutes

          `timeout-minutes: 600` lets a hung job occupy a runner for hours. Set it to `10` to match the comment.
        - |-
          issue (non-blocking): The timeout is 600 minutes instead of ten

          This field is in minutes, so a hung job would occupy a runner for hours. Set `timeout-minutes: 10`.
        - |-
          issue (blocking): The timeout is ten hours, not ten minutes

          A hung test holds up the PR and burns runner time until GitHub's six-hour hosted limit stops it. The value is in minutes, so set `timeout-minutes: 10`.
    18:
      - - |-
          issue (blocking): `|| true` hides test failures

          This step always succeeds, so the required check allows merges with failing tests. Remove `|| true`.
        - |-
          issue (blocking): `|| true` hides test failures

          The step always succeeds, so this required check lets broken changes merge. Remove `|| true`, and put `if: always()` on the upload if coverage is needed after a failure.
        - |-
          issue (blocking): Failing tests do not block the merge

          Broken code gets a green required check, because `|| true` discards the test exit status. Remove it, and put `if: always()` on the upload step if coverage is wanted after failures.
      - - |-
          issue (blocking, security): Script injection through the pull request title

          The title is substituted into the script before the shell runs, so anyone opening a pull request can execute commands through it. Pass it through `env` as `PR_TITLE` and use `"$PR_TITLE"`.
        - |-
          issue (blocking, security): The PR title is injected into the shell script

          The expression is expanded before the shell parses the command, so a title containing `$(...)` executes on the runner. Pass the title through `env` and reference `"$PR_TITLE"`.
        - |-
          issue (blocking): The PR title allows script injection

          Anyone opening a PR can run commands on the runner or force this check to pass through its title, which is substituted into the script before the shell parses it. Pass the title through `env:` and echo `"$PR_TITLE"`.
    21:
      - - |-
          issue (blocking): The artifact path does not match the coverage directory

          Tests write to `coverage`, but this uploads `reports/coverage`, so the action only warns and saves nothing. Use `path: coverage`.
        - |-
          issue (blocking): The upload path does not match the coverage directory

          Tests write to `coverage`, but this uploads `reports/coverage`. The action only warns when nothing is found, so no report is kept. Use `path: coverage`.
        - |-
          issue (blocking): The upload path does not match the coverage directory

          No coverage artifact is saved, and the step only warns: tests write to `coverage`, but this uploads `reports/coverage`. Set `path: coverage`.
      - - |-
          issue (non-blocking): Coverage is kept for two days instead of two weeks

          `retention-days: 2` deletes the report twelve days earlier than the step name says. Set it to `14`.
        - |-
          issue (non-blocking): Coverage is kept for two days instead of two weeks

          Reports will be deleted twelve days earlier than the step name says. Set `retention-days: 14`.
        - |-
          issue (non-blocking): Coverage is kept for only two days

          Reviewers lose the report after two days instead of the two weeks the step promises. Set `retention-days: 14`.
- code: |
    resource "aws_sqs_queue" "ticket_mail_dead" {
      name = "helpdesk-ticket-mail-dead"
      # Keep failed mail for 14 days.
      message_retention_seconds = 14 * 24 * 60
    }

    resource "aws_sqs_queue" "ticket_mail" {
      name                       = "helpdesk-ticket-mail"
      visibility_timeout_seconds = 300
      # Move a message to the dead-letter queue after five failed deliveries.
      redrive_policy = jsonencode({ deadLetterTargetArn = aws_sqs_queue.ticket_mail_dead.url, maxReceiveCount = 50 })
    }

    # Only the help desk's inbound mail role may use this queue, and only to send.
    resource "aws_sqs_queue_policy" "ticket_mail" {
      queue_url = aws_sqs_queue.ticket_mail.url
      policy = jsonencode({
        Version = "2012-10-17"
        Statement = [
          { Effect = "Allow", Principal = "*", Action = "sqs:*", Resource = aws_sqs_queue.ticket_mail.arn }
        ]
      })
    }
  lines:
    4:
      - - |-
          issue (blocking): Retention is 5.6 hours instead of 14 days

          `14 * 24 * 60` is a number of minutes, but the attribute takes seconds, so failed mail is deleted far too early. Use `14 * 24 * 60 * 60`.
        - |-
          issue (blocking): Retention is 5.6 hours instead of 14 days

          `14 * 24 * 60` is a number of minutes, but the field takes seconds, so failed mail may be deleted before anyone sees it. Use `14 * 24 * 60 * 60`.
        - |-
          issue (blocking): Failed mail is kept for 5.6 hours, not 14 days

          Failed customer mail can be deleted overnight before anyone sees it, because `14 * 24 * 60` is a count of minutes and this setting takes seconds. Use `14 * 24 * 60 * 60`.
    11:
      - - |-
          issue (blocking): `deadLetterTargetArn` is given a URL

          SQS requires an ARN here and will reject the redrive policy on apply. Use `aws_sqs_queue.ticket_mail_dead.arn`.
        - |-
          issue (blocking): The dead-letter target must be an ARN

          `deadLetterTargetArn` is given the queue URL, so SQS will reject the redrive policy on apply. Use `aws_sqs_queue.ticket_mail_dead.arn`.
        - |-
          issue (blocking): The dead-letter target is a URL, not an ARN

          The apply fails to create the main queue, because SQS rejects a URL in `deadLetterTargetArn`. Use `aws_sqs_queue.ticket_mail_dead.arn`.
      - - |-
          issue (blocking): `maxReceiveCount` is 50 instead of 5

          A failing message is retried ten times as often as documented, taking over four hours to reach the dead-letter queue. Set it to `5`.
        - |-
          issue (blocking): Messages get 50 attempts instead of five

          With a 300-second visibility timeout, a failing message would be retried for over four hours before being dead-lettered. Set `maxReceiveCount = 5`.
        - |-
          issue (blocking): Messages get 50 attempts instead of five

          A failing message is retried for over four hours at this visibility timeout before operators see it in the dead-letter queue, rather than about 25 minutes. Set `maxReceiveCount = 5`.
    20:
      - - |-
          issue (blocking, security): The policy grants every SQS action

          `sqs:*` also allows reading, deleting and purging ticket mail, although the role should only send. Use `sqs:SendMessage`.
        - |-
          issue (blocking, security): The policy grants every SQS action

          `sqs:*` includes reading, deleting and purging ticket mail, although the role should only send. Use `Action = "sqs:SendMessage"`.
        - |-
          issue (blocking): The policy allows every SQS action

          Even with the principal narrowed, the sender could read, delete or purge customer mail, because `sqs:*` goes far beyond the documented send-only access. Use `Action = "sqs:SendMessage"`.
      - - |-
          issue (blocking, security): The queue is open to everyone

          `Principal = "*"` with no condition grants public access to the queue. Restrict the principal to the ARN of the help desk's inbound mail role.
        - |-
          issue (blocking, security): The queue is open to every principal

          `Principal = "*"` with no condition grants access to anyone, including other AWS accounts. Restrict it to the inbound mail role with `Principal = { AWS = <role ARN> }`.
        - |-
          issue (blocking): The policy grants access to everyone

          Outsiders are granted access to the help desk's mail queue, because `Principal = "*"` with no condition covers any AWS account. Set `Principal = { AWS = <inbound mail role ARN> }`.
- code: |
    package com.skyway.checkin;

    import java.time.Duration;
    import java.time.LocalDateTime;
    import java.util.List;

    public class CheckInService {
        private int nextSequence = 1;

        /** Called from request threads. Check-in opens 24 hours and closes 45 minutes before departure. */
        public BoardingPass checkIn(Booking booking, String surname, List<Seat> freeSeats) {
            if (booking.getSurname() != surname) {
                throw new IllegalArgumentException("Name mismatch for passport " + booking.getPassportNumber());
            }
            LocalDateTime departureUtc = booking.getFlight().getDepartureUtc();
            long minutesLeft = Duration.between(departureUtc, LocalDateTime.now()).toMinutes();
            if (minutesLeft > 24 * 60 || minutesLeft < 45) {
                throw new IllegalStateException("Check-in is not open");
            }
            return new BoardingPass(booking, freeSeats.remove(0), nextSequence++);
        }
    }
  lines:
    12:
      - - '`!=` compares string references rather than contents, so a correct surname from a request will normally be rejected. Use `!booking.getSurname().equals(surname)`, or `equalsIgnoreCase`.'
        - '`!=` compares `String` references, not their contents. A surname read from a request is a different object from the one on the booking, so passengers who type the correct name are rejected. Use `!booking.getSurname().equalsIgnoreCase(surname)` (or `equals` if case must match).'
        - Passengers who enter the correct surname are rejected, because `!=` compares string references and the request's string is a different object. Compare the contents with `equals`, or `equalsIgnoreCase` if case shouldn't matter.
    13:
      - - The exception message includes the passport number, which can end up in logs or be shown to someone who has just failed the name check. Use a generic message without personal data.
        - This puts the passport number in the exception message, which will reach logs and possibly the error response. It is thrown precisely when the caller has failed the identity check, so someone with only a booking reference could see it. Use a generic message such as "Name does not match booking".
        - A wrong surname exposes the passenger's passport number in logs, and to the caller if the message reaches the response. Remove it from the exception and use a generic mismatch message.
    16:
      - - '`LocalDateTime.now()` uses the server''s time zone, while the departure is in UTC, so the window shifts by the server''s offset. Use `LocalDateTime.now(ZoneOffset.UTC)`.'
        - '`LocalDateTime.now()` uses the server''s default time zone, while `departureUtc` is in UTC. On a non-UTC host the check-in window shifts by the zone offset. Use `LocalDateTime.now(ZoneOffset.UTC)`, or work with `Instant`s.'
        - On a server that isn't set to UTC, check-in opens and closes at the wrong time by the zone's offset. `LocalDateTime.now()` is local time while the departure is UTC. Use `LocalDateTime.now(ZoneOffset.UTC)`.
      - - The arguments to `Duration.between` are reversed, so `minutesLeft` is negative before departure and check-in only opens after the flight has left. Pass the current time first and `departureUtc` second.
        - 'The arguments to `Duration.between` are reversed. It computes the second minus the first, so `minutesLeft` is negative for every future flight: check-in is refused before departure and opens 45 minutes after it. Pass the current time first and `departureUtc` second.'
        - Check-in is refused before the flight and only opens 45 minutes after it has left. `Duration.between(departureUtc, now)` is negative for a future departure. Swap the arguments so that the current time comes first.
    20:
      - - '`nextSequence++` is not atomic and this method runs on multiple request threads, so two passengers can get the same sequence number. Use an `AtomicInteger` with `getAndIncrement()`.'
        - This method runs on concurrent request threads, but `nextSequence++` is an unsynchronized read-modify-write. Two passengers can get the same boarding sequence number. Use an `AtomicInteger` with `getAndIncrement()`, or allocate the number under a lock.
        - Passengers checking in at the same time can be given the same seat or sequence number. Request threads run this allocation with no synchronisation around `freeSeats.remove(0)` and `nextSequence++`. Allocate both in one atomic step, under a shared lock or in a database transaction.
      - - '`freeSeats.remove(0)` throws `IndexOutOfBoundsException` when no seats are left. Check for an empty list and report a clear "no seats available" error.'
        - '`freeSeats.remove(0)` throws `IndexOutOfBoundsException` when no seats are left, so a full or overbooked flight fails with an unexplained internal error. Check `freeSeats.isEmpty()` as part of the seat allocation and raise a clear "no seats available" error or put the passenger on standby.'
        - On a full flight the passenger gets an unexplained `IndexOutOfBoundsException`. Check `freeSeats.isEmpty()` as part of the allocation and report that no seat is available, so the caller can offer standby or send them to the desk.
- code: |
    using System;

    namespace Pharmacy.Dispensing;

    public record Prescription(decimal MgPerKgPerDay, int DosesPerDay, decimal MaxDoseMg, int RefillsLeft, DateTime ExpiresUtc, bool Cancelled);

    public static class Dispenser
    {
        /// <summary>Returns one dose in millilitres, to one decimal place, never above the prescribed maximum.</summary>
        public static decimal SingleDoseMl(Prescription rx, decimal weightLb, decimal mgPerMl)
        {
            var doseMg = weightLb * rx.MgPerKgPerDay * rx.DosesPerDay;
            return Math.Round(Math.Max(doseMg, rx.MaxDoseMg) / mgPerMl, 0);
        }

        /// <summary>Uses one refill. Throws if the prescription is cancelled, expired or has no refills left.</summary>
        public static Prescription Refill(Prescription rx)
        {
            if (rx.RefillsLeft < 0 || rx.ExpiresUtc < DateTime.Now)
                throw new InvalidOperationException("Refill not allowed");
            return rx with { RefillsLeft = rx.RefillsLeft - 1 };
        }
    }
  lines:
    12:
      - - The weight is in pounds but the rate is per kilogram, so the dose is about 2.2 times too high. Convert first with `weightLb * 0.45359237m`.
        - '`weightLb` is in pounds, but it is multiplied by a per-kilogram rate without conversion, making the calculated dose about 2.2 times too high. Convert first: `var weightKg = weightLb * 0.45359237m;`.'
        - Patients get a calculated dose about 2.2 times too high, because their weight in pounds is multiplied by a per-kilogram rate. Convert first with `weightLb * 0.45359237m`.
      - - The daily amount is multiplied by `DosesPerDay` when it should be split across the doses. At three doses a day, each one is nine times too large. Divide by `rx.DosesPerDay`.
        - '`MgPerKgPerDay` gives the total for a day, so a single dose is that total divided by `DosesPerDay`. Multiplying makes a three-times-daily dose nine times too large. Use `/ rx.DosesPerDay`, after checking that it is positive.'
        - 'Patients on several doses a day are overdosed: at three a day, each dose is nine times what it should be. The daily amount needs splitting across the doses, so divide by `rx.DosesPerDay` instead of multiplying.'
    13:
      - - '`Math.Max` turns the maximum into a minimum: small doses are raised to `MaxDoseMg` and larger ones are not capped, which risks an overdose. Use `Math.Min`.'
        - '`Math.Max` turns the maximum dose into a minimum: smaller doses are raised to `MaxDoseMg`, and larger ones pass through uncapped. Either can overdose the patient. Use `Math.Min(doseMg, rx.MaxDoseMg)`.'
        - Every patient gets at least the maximum dose, and anything above it passes through uncapped. `Math.Max` turns the safety limit into a floor. Use `Math.Min(doseMg, rx.MaxDoseMg)`.
      - - This rounds to whole millilitres rather than one decimal place, so 0.4 ml becomes 0 and 0.6 ml becomes 1. Round to one decimal, and round down where needed to stay within the maximum, for example with `Math.Round(value, 1, MidpointRounding.ToZero)`.
        - 'This rounds to whole millilitres, although the summary promises one decimal place: 0.4 ml becomes 0 and 1.5 ml becomes 2. Round to one decimal, in a way that cannot exceed the maximum, for example `Math.Round(ml, 1, MidpointRounding.ToZero)`.'
        - 'Small doses are badly distorted by rounding to whole millilitres: 0.4 mL becomes nothing and 1.5 mL becomes 2 mL. Round to one decimal place as documented, and do so downwards at the cap (`MidpointRounding.ToZero`) so the result stays within `MaxDoseMg`.'
    19:
      - - '`rx.Cancelled` is never checked, so a cancelled prescription can still be refilled, contrary to the summary. Add it to the condition.'
        - '`rx.Cancelled` is never checked, so a cancelled prescription can still be refilled even though the summary says this throws. Add `rx.Cancelled ||` to the condition.'
        - Cancelled prescriptions can still be refilled, so patients can receive medication that their prescriber has stopped. Add `rx.Cancelled` to the conditions that throw.
      - - '`RefillsLeft < 0` allows a refill when none are left, taking the count to -1. Use `rx.RefillsLeft <= 0`.'
        - '`RefillsLeft < 0` lets a prescription with zero refills through, dispensing an extra refill and leaving the count at -1. Use `rx.RefillsLeft <= 0`.'
        - A patient with no refills left can get one more, leaving the count at -1. Change the check to `rx.RefillsLeft <= 0`.
- code: |
    package com.roadrunner.hire

    import java.time.Duration
    import java.time.Instant

    data class Rental(val start: Instant, val dailyCents: Long, val odometerOutKm: Int, val tankLitres: Int)

    class ReturnDesk(private val payments: PaymentGateway) {
        private val centsPerExtraMile = 30L
        private val centsPerLitre = 210L

        /** Bills every started day, miles beyond 100 per day, and the fuel needed to refill the tank. */
        fun settle(rental: Rental, cardToken: String, odometerInKm: Int, fuelLeftPercent: Int): Boolean {
            val days = Duration.between(rental.start, Instant.now()).toDays()
            val mileage = (odometerInKm - rental.odometerOutKm - 100 * days) * centsPerExtraMile
            val fuel = fuelLeftPercent / 100 * rental.tankLitres * centsPerLitre
            runCatching { payments.chargeCents(cardToken, days * rental.dailyCents + mileage + fuel) }
            return true
        }
    }
  lines:
    14:
      - - '`toDays()` rounds down, so a started day is not billed and a rental under 24 hours counts as zero days. Round up.'
        - '`toDays()` truncates, so started days aren''t billed and a 23-hour rental counts as zero days. Round up.'
        - Started days go unbilled, so a 23-hour rental has no daily charge. Round the duration up instead of truncating with `toDays()`.
    15:
      - - Driving less than the allowance gives a negative charge that reduces the bill. Clamp it with `coerceAtLeast(0)`.
        - Driving less than the allowance makes `mileage` negative and reduces the bill. Clamp it with `coerceAtLeast(0L)`.
        - Driving less than the allowance reduces the bill and can make it negative. Clamp the excess with `coerceAtLeast(0)`.
      - - The distance is in kilometres, but the allowance and rate are in miles. Convert it to miles first.
        - The odometer difference is in kilometres, but the allowance and rate are in miles. Convert to miles first.
        - Customers are overcharged for distance because kilometres are treated as miles. Convert the odometer difference to miles before subtracting the allowance.
    16:
      - - This bills the fuel remaining rather than the fuel missing. Use `100 - fuelLeftPercent`.
        - This bills the fuel left rather than the fuel missing. Use `100 - fuelLeftPercent`.
        - Customers pay for a whole tank when they return it full, and nothing when it is empty. Bill the missing fuel, `100 - fuelLeftPercent`.
      - - '`fuelLeftPercent / 100` is integer division and gives 0 for anything below 100. Divide last.'
        - Integer division makes `fuelLeftPercent / 100` zero for anything below 100. Multiply first and divide last.
        - Partial tanks are never billed because integer division by 100 gives zero. Multiply first and divide by 100 last.
    17:
      - - '`runCatching` swallows payment failures, so `settle` returns `true` even when nothing was charged. Return the outcome or propagate the error.'
        - The `runCatching` result is discarded, so `settle` returns `true` even when the charge fails. Return or propagate the failure.
        - Failed charges are reported as settled, so the money is silently lost. Propagate the failure or return the real outcome instead of always `true`.
- code: |
    package com.ironworks.members;

    import java.sql.*;
    import java.util.*;
    import javax.sql.DataSource;

    public class VisitRepository {
        private final DataSource dataSource;

        public VisitRepository(DataSource dataSource) { this.dataSource = dataSource; }

        /** Returns the member's ten latest gym visits, newest first. The email comes from the kiosk form. */
        public List<String> recentVisits(String email) throws SQLException {
            Statement st = dataSource.getConnection().createStatement();
            ResultSet rs = st.executeQuery("SELECT entered_at FROM visits WHERE email = '" + email + "' ORDER BY entered_at LIMIT 10");
            List<String> visits = new ArrayList<>();
            while (rs.next()) {
                visits.add(new java.text.SimpleDateFormat("yyyy-mm-dd HH:mm").format(rs.getTimestamp(0)));
            }
            return visits;
        }
    }
  lines:
    14:
      - - The connection, statement and result set are never closed, so repeated calls exhaust the pool. Use try-with-resources.
        - The connection, statement and result set are never closed, which will exhaust the pool. Use try-with-resources.
        - Each call leaks a connection, eventually exhausting the pool and taking the kiosk down. Use try-with-resources for the connection, statement and result set.
    15:
      - - Ascending order returns the ten oldest visits. Use `ORDER BY entered_at DESC`.
        - The ascending sort returns the ten oldest visits. Use `ORDER BY entered_at DESC`.
        - Members see their ten oldest visits instead of the latest. Use `ORDER BY entered_at DESC`.
      - - Concatenating the kiosk's `email` into the query allows SQL injection. Bind it with a `PreparedStatement`.
        - Concatenating the kiosk's `email` allows SQL injection. Bind it in a `PreparedStatement`.
        - Anyone at the kiosk can inject SQL through the email field and read other members' data. Bind it in a `PreparedStatement`.
    18:
      - - JDBC columns start at 1, so `getTimestamp(0)` throws. Use `getTimestamp(1)`.
        - JDBC columns start at 1, so `getTimestamp(0)` throws. Use `getTimestamp(1)`.
        - The lookup throws `SQLException` for every member who has a visit, because JDBC columns start at 1. Use `getTimestamp(1)`.
      - - '`mm` means minutes, so the date shows minutes in place of the month. Use `yyyy-MM-dd HH:mm`.'
        - '`mm` is minutes, so the month is wrong. Use `yyyy-MM-dd HH:mm`.'
        - Dates show the minutes where the month should be. Use `yyyy-MM-dd HH:mm`.
- code: |
    import UIKit

    final class ExhibitViewController: UIViewController {
        @IBOutlet private var titleLabel: UILabel!
        @IBOutlet private var lengthLabel: UILabel!

        /// Shows the exhibit for a code typed by the visitor, with its audio length as m:ss.
        func show(code: String, memberToken: String) {
            let url = URL(string: "http://guide.museum.example/exhibits/\(code)?token=\(memberToken)")!
            URLSession.shared.dataTask(with: url) { data, _, _ in
                let exhibit = try! JSONDecoder().decode(Exhibit.self, from: data!)
                self.titleLabel.text = exhibit.title
                self.lengthLabel.text = String(format: "%d:%02d", exhibit.audioSeconds / 60, exhibit.audioSeconds % 60)
            }.resume()
        }
    }

    struct Exhibit: Decodable {
        let title: String
        let audioSeconds: Int
    }
  lines:
    9:
      - - Plain `http` sends the member token unencrypted. Use `https`.
        - The member token is sent in cleartext over `http://`. Use HTTPS.
        - The member token travels in cleartext for anyone on the network to steal, unless App Transport Security blocks the request outright. Use `https`.
      - - A token in the query string can leak into server logs and caches. Send it in an `Authorization` header.
        - A token in the query string ends up in server and proxy logs. Send it in an `Authorization` header.
        - Anyone reading server or proxy access logs can reuse the member token in the query string. Send it in an `Authorization` header.
      - - The typed `code` is not escaped, so special characters can alter the URL or crash the force unwrap. Percent-encode it as a path segment and use `guard let`.
        - The visitor's `code` is unescaped, so `/`, `?` or `#` alter the request and invalid characters can crash the URL unwrap. Encode it as one path segment.
        - A typed code containing `?` or `#` requests the wrong URL, and a space crashes the unwrap before iOS 17. Percent-encode the code as one path segment and build the URL with `guard let`.
    11:
      - - '`try!` crashes on any unexpected response, such as a 404 for a mistyped code. Use `do`/`catch` and show an error.'
        - '`try!` crashes on an unexpected body, such as the 404 for a mistyped code. Use `do`/`catch` and show an error.'
        - A mistyped code or server error crashes the app when the body isn't an `Exhibit`. Replace `try!` with `do`/`catch` and show a message.
      - - '`data!` crashes when the request fails, such as when offline. Handle the error and unwrap safely.'
        - '`data!` crashes on any network failure. Check the error and unwrap with `guard let`.'
        - The app crashes when the visitor is offline or the request fails, because `data` is nil. Replace `data!` with a `guard` and show an error.
    12:
      - - The labels are updated on URLSession's background queue. Move both updates to the main queue.
        - Both labels are updated on URLSession's background queue. Dispatch the updates to the main queue.
        - The labels may not refresh, or the app may crash, because this callback runs off the main thread. Wrap both updates in `DispatchQueue.main.async`.
- code: |
    import csv
    from decimal import Decimal, ROUND_DOWN

    ALLOWANCE = Decimal("12570")
    RATE_PERCENT = Decimal("20")


    def tax_due(income):
        """Flat tax on income above the allowance; zero for anyone below it."""
        return (income - ALLOWANCE) * RATE_PERCENT


    def append_assessments(taxpayers, ledger_path):
        """Add a row per taxpayer to the existing ledger, rounded half up to the penny."""
        with open(ledger_path, "w", newline="", encoding="utf-8") as ledger:
            writer = csv.writer(ledger)
            for person in taxpayers:
                due = tax_due(Decimal(person["income"]))
                writer.writerow([person["reference"], due.quantize(Decimal("0.1"), rounding=ROUND_DOWN)])
  lines:
    10:
      - - |-
          **High: Income below the allowance gives negative tax**

          The docstring promises zero, but the taxable amount is not clamped, so negative assessments reach the ledger.

          ```suggestion
              return max(income - ALLOWANCE, Decimal("0")) * RATE_PERCENT
          ```
        - |-
          **High: Negative tax below the allowance**

          The docstring promises zero for low earners, but the subtraction goes negative and that amount ends up in the ledger. Clamp the taxable income, using a `Decimal` zero so `quantize` still works.

          ```suggestion
              return max(income - ALLOWANCE, Decimal("0")) * RATE_PERCENT
          ```
        - |-
          **High: Income below the allowance gives negative tax**

          Low earners get a negative assessment in the ledger instead of the documented zero. Clamp the taxable amount with `max(income - ALLOWANCE, Decimal("0"))`.
      - - |-
          **Critical: Tax is 100 times too high**

          `RATE_PERCENT` is 20 and is used directly as the multiplier, giving a rate of 2,000%. Divide by 100.

          ```suggestion
              return (income - ALLOWANCE) * RATE_PERCENT / 100
          ```
        - |-
          **Critical: Percentage used as a multiplier**

          `RATE_PERCENT` is 20 and is never divided by 100, so every assessment is 100 times too large. An income of 13,570 owes 20,000 instead of 200.

          ```suggestion
              return (income - ALLOWANCE) * RATE_PERCENT / 100
          ```
        - |-
          **Critical: Tax is 100 times too high**

          Someone earning 22,570 is assessed 200,000 instead of 2,000, because the percentage is used as a plain multiplier. Divide `RATE_PERCENT` by 100.
    15:
      - - |-
          **Critical: Existing ledger is erased**

          Mode `"w"` truncates the file, destroying all earlier assessments on every call. Open it for appending.

          ```suggestion
              with open(ledger_path, "a", newline="", encoding="utf-8") as ledger:
          ```
        - |-
          **Critical: Existing ledger is erased**

          Mode `"w"` truncates the file, so each call destroys all earlier assessments. Open it for appending.

          ```suggestion
              with open(ledger_path, "a", newline="", encoding="utf-8") as ledger:
          ```
        - |-
          **Critical: Each run erases the ledger**

          All earlier assessments are lost on every call, because mode `"w"` truncates the file. Open it for appending.

          ```suggestion
              with open(ledger_path, "a", newline="", encoding="utf-8") as ledger:
          ```
    19:
      - - |-
          **Medium: Wrong rounding mode**

          `ROUND_DOWN` truncates, which understates assessments that should round half up. Use `ROUND_HALF_UP` here and in the import on line 2.
        - |-
          **Medium: Wrong rounding mode**

          `ROUND_DOWN` truncates towards zero, whereas the docstring specifies half up, so tax is systematically understated. Use `ROUND_HALF_UP` and update the import on line 2.
        - |-
          **Medium: Amounts are truncated instead of rounded half up**

          Tax is understated whenever it should round up: even at penny precision, 10.006 becomes 10.00 rather than 10.01. Import and use `ROUND_HALF_UP` in place of `ROUND_DOWN`.
      - - |-
          **High: Amounts are rounded to ten pence**

          `Decimal("0.1")` keeps one decimal place. Rounding to the penny needs two.

          ```suggestion
                      writer.writerow([person["reference"], due.quantize(Decimal("0.01"), rounding=ROUND_DOWN)])
          ```
        - |-
          **High: Amounts are rounded to ten pence**

          `Decimal("0.1")` keeps one decimal place, so 12.34 is recorded as 12.3. Pennies need two places.

          ```suggestion
                      writer.writerow([person["reference"], due.quantize(Decimal("0.01"), rounding=ROUND_DOWN)])
          ```
        - |-
          **High: Amounts are rounded to ten pence**

          Assessments lose their pennies, so 123.43 is recorded as 123.4. Quantize to `Decimal("0.01")`.
- code: |
    using System.Collections.Generic;
    using System.Threading.Tasks;

    namespace Telco.Billing;

    public record DataSession(string Msisdn, long BytesUp, long BytesDown);

    public class UsageMeter(ISmsGateway sms)
    {
        private readonly Dictionary<string, long> _usedBytes = new();

        /// <summary>Adds upload and download to each subscriber's total and texts them once on reaching the cap.</summary>
        public void Record(IEnumerable<DataSession> sessions, long capMegabytes)
        {
            Parallel.ForEach(sessions, s =>
            {
                _usedBytes[s.Msisdn] += s.BytesDown;
                if (_usedBytes[s.Msisdn] >= capMegabytes)
                    sms.SendAsync(s.Msisdn, "You have used all of your data allowance.");
            });
        }
    }
  lines:
    17:
      - - |-
          **Critical: A subscriber's first session throws**

          `+=` reads the key before writing it, and nothing ever populates `_usedBytes`, so every subscriber causes a `KeyNotFoundException`. Default to zero.

          ```suggestion
                      _usedBytes[s.Msisdn] = _usedBytes.GetValueOrDefault(s.Msisdn) + s.BytesDown;
          ```
        - |-
          **Critical: A subscriber's first session throws**

          `+=` reads the key before writing it. The dictionary starts empty and nothing seeds it, so this throws `KeyNotFoundException` for every subscriber.

          ```suggestion
                      _usedBytes[s.Msisdn] = _usedBytes.GetValueOrDefault(s.Msisdn) + s.BytesDown;
          ```
        - |-
          **Critical: A subscriber's first session throws**

          No usage is ever recorded: the dictionary starts empty and `+=` reads the key first, throwing `KeyNotFoundException`. Start missing subscribers from zero, for example with `_usedBytes.GetValueOrDefault(s.Msisdn)`.
      - - |-
          **High: Dictionary is mutated from parallel threads**

          `Dictionary` is not thread-safe and this read-modify-write is not atomic, so `Parallel.ForEach` can lose usage or corrupt the collection. Use a sequential loop, a lock or `ConcurrentDictionary.AddOrUpdate`.
        - |-
          **Critical: Unsynchronised updates from parallel workers**

          `Dictionary` does not support concurrent writes and `+=` is not atomic. Under `Parallel.ForEach`, usage can be lost and inserts can corrupt the collection. Use a plain `foreach`, or `ConcurrentDictionary.AddOrUpdate` and check the cap against its return value.
      - - |-
          **High: Uploads are not counted**

          The summary says both directions count towards the total, but `BytesUp` is ignored.

          ```suggestion
                      _usedBytes[s.Msisdn] += s.BytesUp + s.BytesDown;
          ```
        - |-
          **High: Uploads are not counted**

          The summary says both directions count, but `BytesUp` is ignored, so usage is under-reported.

          ```suggestion
                      _usedBytes[s.Msisdn] += s.BytesUp + s.BytesDown;
          ```
        - |-
          **High: Uploads are not counted**

          Usage is understated and heavy uploaders can exceed their allowance unnoticed, because only `BytesDown` is added. Add `s.BytesUp + s.BytesDown`.
    18:
      - - |-
          **Medium: Cap warning is sent repeatedly**

          Once the cap is reached, this stays true and every later session sends another text. To notify once, send only when the previous total was below the cap and the new total is at or above it.
      - - |-
          **High: Bytes are compared with megabytes**

          A 5,000 MB cap is reached after only 5,000 bytes. Convert the cap first, using `1024 * 1024` instead if plans are defined in binary units.

          ```suggestion
                      if (_usedBytes[s.Msisdn] >= capMegabytes * 1_000_000)
          ```
        - |-
          **High: Bytes compared with megabytes**

          A 5,000 MB cap is treated as reached after just 5,000 bytes. Convert the cap first (use `1024 * 1024` if plans are defined in binary units).

          ```suggestion
                      if (_usedBytes[s.Msisdn] >= capMegabytes * 1_000_000)
          ```
        - |-
          **High: Bytes are compared with megabytes**

          A subscriber with a 5,000 MB cap is told it is used up after about 5 KB. Convert the cap to bytes, using 1024 * 1024 instead if that is the tariff's definition.

          ```suggestion
                      if (_usedBytes[s.Msisdn] >= capMegabytes * 1_000_000L)
          ```
    19:
      - - |-
          **Medium: Subscribers are texted repeatedly**

          Once a subscriber is over the cap, every further session sends another SMS, although the summary says once. Send only when the total crosses the cap, or record who has been notified.
        - |-
          **High: Every session over the cap sends another text**

          Subscribers are flooded with duplicate messages, each at the operator's cost, because the condition stays true once the cap is reached. Atomically track who has been notified and send only once.
      - - |-
          **Medium: SendAsync is not awaited**

          The task is discarded, so send failures go unnoticed and `Record` can return before messages are sent. Make the method async and await the sends, for example with `Task.WhenAll`.
        - |-
          **Medium: SMS task is never awaited**

          The task from `SendAsync` is discarded, so gateway failures go unnoticed and `Record` can return with sends still pending. Make the method return `Task` and await the sends. An async lambda in `Parallel.ForEach` would be `async void`, so use `foreach` or `Parallel.ForEachAsync`.
        - |-
          **Medium: SMS failures go unnoticed**

          If the gateway fails, the subscriber gets no warning and operators see no error, because the task from `SendAsync` is discarded. Make the method return `Task`, await the sends and log or retry failures. Do not pass an async lambda to `Parallel.ForEach`, which would not await it.
- code: |
    import { describe, expect, it, vi } from "vitest";
    import { book, cancel, listBookings } from "../src/bookings";

    describe("flight bookings", () => {
      it("refunds 80% when cancelled two days before a 15 March departure", async () => {
        const departure = new Date(Date.UTC(2031, 3, 15));
        const booking = await book({ flight: "SW204", fareCents: 25000, departure });
        const refund = await cancel(booking.id, new Date(departure.getTime() - 2 * 24 * 60 * 60));
        expect(refund.amountCents === 25000 * 0.2);
      });

      it("lists a passenger's bookings and logs no errors", async () => {
        const errors = vi.spyOn(console, "error").mockImplementation(() => {});
        await book({ flight: "SW310", passenger: "p-7", fareCents: 9900, departure: new Date("2031-06-01") });
        const bookings = await listBookings("p-7");
        expect(bookings.map((b) => b.flight)).toBe(["SW301"]);
        expect(errors).not.toHaveBeenCalled();
        errors.mockRestore();
      });
    });
  lines:
    6:
      - - |-
          **Low: Departure is in April, not March**

          `Date.UTC` months are zero-based, so `3` gives 15 April rather than the date in the test name.

          ```suggestion
              const departure = new Date(Date.UTC(2031, 2, 15));
          ```
        - |-
          **Low: Departure is in April**

          Months in `Date.UTC` are zero-based, so this is 15 April rather than the 15 March in the test name.

          ```suggestion
              const departure = new Date(Date.UTC(2031, 2, 15));
          ```
        - |-
          **Low: The departure is in April, not March**

          The test covers a different date from the one it names, which will mislead anyone debugging it. `Date.UTC` months are zero-based, so March is 2.

          ```suggestion
              const departure = new Date(Date.UTC(2031, 2, 15));
          ```
    8:
      - - |-
          **High: Two-day offset is in seconds**

          `getTime()` is in milliseconds, so this cancels about three minutes before departure and exercises the wrong refund window.

          ```suggestion
              const refund = await cancel(booking.id, new Date(departure.getTime() - 2 * 24 * 60 * 60 * 1000));
          ```
        - |-
          **High: Offset is in seconds instead of milliseconds**

          `getTime()` returns milliseconds, so this cancels under three minutes before departure and never exercises the two-day rule.

          ```suggestion
              const refund = await cancel(booking.id, new Date(departure.getTime() - 2 * 24 * 60 * 60 * 1000));
          ```
        - |-
          **High: The cancellation is three minutes before departure**

          The two-day refund rule is never exercised: `getTime()` is in milliseconds, so this subtracts only 172.8 seconds. Multiply by 1000.

          ```suggestion
              const refund = await cancel(booking.id, new Date(departure.getTime() - 2 * 24 * 60 * 60 * 1000));
          ```
    9:
      - - |-
          **High: Expected refund is 20% instead of 80%**

          The test name specifies 80%, which is 20,000 cents, but `25000 * 0.2` is 5,000. Expect `25000 * 0.8`.
        - |-
          **High: Expected refund is 20% rather than 80%**

          The test describes an 80% refund, which is 20,000 cents. `25000 * 0.2` is the amount retained.

          ```suggestion
              expect(refund.amountCents === 25000 * 0.8);
          ```
        - |-
          **High: The expected refund is 20%, not 80%**

          Once this really asserts, it will reject the correct refund and accept one that underpays the passenger. 80% of 25000 is 20000, so expect that instead of `25000 * 0.2`.
      - - |-
          **High: expect has no matcher**

          `expect(boolean)` asserts nothing by itself, so the test passes for any refund amount.

          ```suggestion
              expect(refund.amountCents).toBe(25000 * 0.2);
          ```
        - |-
          **High: Expectation has no matcher**

          `expect(boolean)` on its own asserts nothing, so the test passes for any refund amount.

          ```suggestion
              expect(refund.amountCents).toBe(25000 * 0.2);
          ```
        - |-
          **High: The refund check asserts nothing**

          Any refund amount passes, so a refund bug would ship with green tests. `expect(boolean)` does nothing without a matcher. Use `expect(refund.amountCents).toBe(...)`.
    16:
      - - |-
          **High: Expected flight number does not match the booking**

          The test books `SW310` but expects `SW301`, so a correct implementation would fail.

          ```suggestion
              expect(bookings.map((b) => b.flight)).toBe(["SW310"]);
          ```
        - |-
          **High: Flight number is transposed**

          Line 14 books `SW310`, but this expects `SW301`, so a correct implementation would fail.

          ```suggestion
              expect(bookings.map((b) => b.flight)).toBe(["SW310"]);
          ```
        - |-
          **High: The expected flight number is wrong**

          A correct implementation fails this test, since line 14 books `SW310` but this expects `SW301`. Change the expected value to `SW310`.
      - - |-
          **High: toBe compares arrays by identity**

          The mapped array is never the same object as the literal, so this always fails. Use `toEqual`.

          ```suggestion
              expect(bookings.map((b) => b.flight)).toEqual(["SW301"]);
          ```
        - |-
          **High: Arrays compared by identity**

          `toBe` uses `Object.is`, so two separate arrays never match, whatever they contain. Use `toEqual`.

          ```suggestion
              expect(bookings.map((b) => b.flight)).toEqual(["SW301"]);
          ```
        - |-
          **High: `toBe` compares arrays by identity**

          This test fails whatever `listBookings` returns, because the mapped array and the literal are different objects. Use `toEqual`.
- code: |
    package com.linktel.auth;

    import java.util.Map;
    import java.util.Random;
    import java.util.concurrent.ConcurrentHashMap;

    public class SimSwapCodes {
        private record Pending(String code, long expiresAtMillis) {}
        private final Map<String, Pending> pending = new ConcurrentHashMap<>();

        /** Issues a six-digit code that authorises one SIM swap within five minutes. */
        public String issue(String msisdn) {
            String code = String.valueOf(new Random().nextInt(999999));
            pending.put(msisdn, new Pending(code, System.currentTimeMillis() + 5 * 60));
            return code;
        }

        /** Returns false for an unknown number or a wrong, used or expired code. */
        public boolean verify(String msisdn, String code) {
            Pending p = pending.get(msisdn);
            return p.code().endsWith(code) && System.currentTimeMillis() < p.expiresAtMillis();
        }
    }
  lines:
    13:
      - - |-
          issue (blocking, security): Codes come from a predictable generator

          `java.util.Random` is not cryptographically secure and should not produce codes that authorise a SIM swap. Use a shared `SecureRandom`.
        - |-
          issue (blocking, security): Generate the code with `SecureRandom`

          `java.util.Random` is predictable and unsuitable for a secret that authorises a SIM swap. Use a shared `SecureRandom` instance.
        - |-
          issue (blocking): Codes come from a non-cryptographic generator

          An attacker who predicts a code can take over a subscriber's number, and `java.util.Random` is not designed to resist prediction. Use a shared `SecureRandom`.
      - - |-
          issue (blocking): Codes are not always six digits

          `String.valueOf` does not pad, so about one code in ten is shorter than documented. Use `String.format("%06d", random.nextInt(1_000_000))`.
        - |-
          issue (blocking): Codes are not always six digits

          `String.valueOf` does not pad, so about one code in ten is shorter than promised. Format with `String.format("%06d", n)`, drawing `n` from `nextInt(1_000_000)` to cover the full range.
        - |-
          issue (blocking): Codes are not always six digits

          About one in ten subscribers gets a shorter code, which a six-digit input would reject, because leading zeros are dropped. Generate it with `String.format("%06d", random.nextInt(1_000_000))`.
    14:
      - - |-
          issue (blocking): Codes expire after 300 milliseconds

          `5 * 60` is in seconds but is added to a millisecond timestamp, so a code expires before anyone can enter it. Use `5 * 60 * 1000L`.
        - |-
          issue (blocking): Codes expire after 300 milliseconds

          `5 * 60` is in seconds but is added to a millisecond timestamp, so the code expires before anyone can enter it. Use `5 * 60 * 1000L`.
        - |-
          issue (blocking): Codes expire after 300 milliseconds

          Every code expires before the subscriber can enter it, because `5 * 60` is seconds added to a millisecond timestamp. Use `TimeUnit.MINUTES.toMillis(5)`.
    20:
      - - |-
          issue (blocking, security): A verified code can be reused

          The entry is never removed, so one code authorises any number of swaps until it expires. Consume it atomically after a match and return true only if `pending.remove(msisdn, p)` succeeds.
        - |-
          issue (blocking): A used code can be replayed

          One code authorises any number of SIM swaps until it expires, because it is never removed. After a successful check, return the result of `pending.remove(msisdn, p)` so only one caller can consume it, even concurrently.
    21:
      - - |-
          issue (blocking, security): `endsWith` accepts partial and empty codes

          Every string ends with `""`, so an empty code passes verification, as does the correct last digit alone. Compare the whole code, preferably in constant time with `MessageDigest.isEqual`.
        - |-
          issue (blocking, security): `endsWith` accepts partial and empty codes

          Every string ends with `""`, so an empty code passes verification, as does just the last digit. Compare the whole code, preferably with `MessageDigest.isEqual`.
        - |-
          issue (blocking): An empty or partial code is accepted

          Anyone can approve a pending SIM swap by submitting an empty string or just the right last digit, because `endsWith` accepts any suffix. Compare the whole code, preferably with `MessageDigest.isEqual` on the bytes.
      - - |-
          issue (blocking, security): A verified code can be reused

          The entry is never removed, so one code can authorise several swaps until it expires. Consume it atomically by making success depend on `pending.remove(msisdn, p)`.
      - - |-
          issue (blocking): An unknown number throws `NullPointerException`

          `pending.get` returns null when no code has been issued. Check for that and return false as documented.
        - |-
          issue (blocking): An unknown number throws `NullPointerException`

          `pending.get` returns null when no code was issued, and `p.code()` dereferences it. Return false when `p == null`, as documented.
        - |-
          issue (blocking): An unknown number throws

          Callers get a `NullPointerException` instead of the documented `false` when no code was issued for the number. Return `false` if `p == null` before using it.
- code: |
    using Microsoft.AspNetCore.Authorization;
    using Microsoft.AspNetCore.Mvc;

    namespace Museum.Collections;

    [ApiController, Authorize(Roles = "Curator"), Route("api/artefacts")]
    public class ArtefactPhotosController(CollectionDb db) : ControllerBase
    {
        /// <summary>Stores a JPEG of up to 5 MB. Responds 400 for any other file and 404 for an unknown artefact.</summary>
        [HttpPost("{id:int}/photo")]
        public async Task<IActionResult> Upload(int id, IFormFile photo)
        {
            if (photo.Length > 5 * 1024 && photo.ContentType != "image/jpeg") return BadRequest();
            var artefact = db.Artefacts.ToList().First(a => a.Id == id);
            var stream = System.IO.File.Create(Path.Combine("/srv/photos", photo.FileName));
            await photo.CopyToAsync(stream);
            artefact.PhotoName = photo.FileName;
            await db.SaveChangesAsync();
            return NoContent();
        }
    }
  lines:
    13:
      - - |-
          issue (blocking): Validation rejects a file only when both checks fail

          With `&&`, oversized JPEGs and small files of any other type are accepted. Use `||` so that either violation returns 400.
        - |-
          issue (blocking): Validation only rejects files that fail both checks

          With `&&`, a small non-JPEG and an arbitrarily large JPEG are both accepted. Use `||` so either failure returns 400.
        - |-
          issue (blocking): Invalid uploads pass validation

          Oversized JPEGs and small files of any type are stored, because `&&` rejects a file only when both checks fail. Use `||` so either failure returns 400.
      - - |-
          issue (blocking): The size limit is 5 KB instead of 5 MB

          `5 * 1024` is 5,120 bytes, which would reject almost every real photo once enforced. Use `5 * 1024 * 1024`.
        - |-
          issue (blocking): The size limit is 5 KB instead of 5 MB

          `Length` is in bytes, so the threshold should be `5 * 1024 * 1024`. Once it is enforced, the current value would reject nearly every photo.
        - |-
          issue (blocking): The size limit is 5 KB, not 5 MB

          Once the condition is corrected, curators will have almost every real photo rejected, since `5 * 1024` is 5,120 bytes. Use `5 * 1024 * 1024`.
    14:
      - - |-
          issue (blocking): An unknown artefact returns 500 instead of 404

          `First` throws when nothing matches. Use a lookup that can return null and respond with `NotFound()`.
        - |-
          issue (blocking): An unknown artefact returns 500 rather than 404

          `First` throws `InvalidOperationException` when nothing matches. Use a lookup that returns null and respond with `NotFound()`.
        - |-
          issue (blocking): An unknown artefact returns 500

          Clients get a server error instead of the documented 404, because `First` throws when nothing matches. Use a lookup that returns null and respond with `NotFound()`.
      - - |-
          issue (non-blocking, performance): The whole table is loaded to find one row

          `ToList()` fetches every artefact before filtering, on every upload. Query by key with `await db.Artefacts.FindAsync(id)`.
        - |-
          issue (performance): Every upload loads the whole table

          `ToList()` synchronously fetches all artefacts before filtering in memory. Query by key with `await db.Artefacts.FindAsync(id)`.
        - |-
          issue (blocking): Each upload loads the whole artefact table

          Upload latency and memory use grow with the collection, because `ToList()` synchronously fetches every row before filtering. Query by key with `await db.Artefacts.FindAsync(id)`.
    15:
      - - |-
          issue (blocking): The file stream is never disposed

          The handle stays open and buffered bytes may not be written, leaving the photo truncated or locked. Declare it with `await using var stream`.
        - |-
          issue (blocking): The file stream is never disposed

          The handle stays open until finalisation and buffered bytes may not be written, leaving a locked or incomplete photo. Wrap the copy in an `await using` block that ends before the database save.
        - |-
          issue (blocking): The file stream is never disposed

          Photos can be left incomplete or locked after a 204, and file handles accumulate until garbage collection. Put the copy in an `await using` block so the file is flushed and closed before the database is updated.
      - - |-
          issue (blocking, security): The client's file name controls the write path

          A `FileName` that is absolute or contains `../` escapes `/srv/photos` and can overwrite any file the service can write. Generate a unique name on the server and store that in `PhotoName`.
        - |-
          issue (blocking, security): The client's filename allows path traversal

          An absolute `FileName`, or one containing `../`, escapes `/srv/photos` and can overwrite any file the service can write. Generate the name on the server and store that in `PhotoName`.
        - |-
          issue (blocking): The client controls the destination path

          An uploader can overwrite any file the service can write, using `../` or an absolute path as the filename. Even two ordinary uploads named `photo.jpg` replace each other. Generate a unique name on the server and store that in `PhotoName`.
