# Model-written code and findings, model-labelled. See README.md.
- code: |
    package billing

    import "time"

    type Plan struct {
        MonthlyCents int64
        TaxPercent   int64 // e.g. 20 for 20%
    }

    // Refund returns the cents owed for the unused whole days of the period
    // [start, end), plus the tax paid on them. Cancelling after end refunds 0.
    func Refund(p Plan, start, end, cancelled time.Time) int64 {
        total := int64(end.Sub(start).Hours() / 24)
        if total <= 0 {
            return 0
        }
        unused := int64(cancelled.Sub(start).Minutes() / 24)
        net := unused / total * p.MonthlyCents
        return net - net*p.TaxPercent/1000
    }
  lines:
    17:
      - - '`unused` is never bounded to the period. Cancelling after `end` should refund 0, but nothing checks for it, and a date before `start` is not handled either. Clamp `unused` to `[0, total]`.'
        - Cancellation outside the period isn't handled, so the refund can be negative or exceed what was paid. Cancelling after `end` should refund 0. Clamp `unused` to `[0, total]`.
        - Cancelling after `end` yields a non-zero refund instead of the documented 0, and cancelling before `start` also gives an out-of-range amount. Clamp `unused` to `[0, total]` once it measures the remaining days.
      - - This measures the time already used (`start` to `cancelled`), not the time remaining, so later cancellations get larger refunds. Use `end.Sub(cancelled)`.
        - '`cancelled.Sub(start)` measures the time already used, so later cancellations get larger refunds. Use `end.Sub(cancelled)` for the unused time.'
        - Customers are refunded for the time they used, so an immediate cancellation gets nothing and a late one gets the most. Measure the remaining time with `end.Sub(cancelled)`.
      - - '`Minutes() / 24` does not give days: one day comes out as 60. Use `Hours() / 24`, as on line 13.'
        - '`Minutes() / 24` doesn''t give days: the count comes out 60 times too large. Use `Hours() / 24`, as for `total`.'
        - The day count is 60 times too large, which hugely inflates refunds, because minutes are divided by 24. Use `.Hours() / 24`, as for `total`.
    18:
      - - '`unused / total` is integer division, so it truncates to 0 for any partial period and the customer gets nothing. Multiply first: `p.MonthlyCents * unused / total`.'
        - 'The integer division happens first, so `unused / total` truncates to 0 for any partial period. Multiply first: `p.MonthlyCents * unused / total`.'
        - 'Any partial period refunds nothing, because integer `unused / total` truncates to 0 when `unused < total`. Multiply first: `p.MonthlyCents * unused / total`.'
    19:
      - - The tax is subtracted, but the doc says the refund includes the tax paid. Customers will be under-refunded. Add it to `net` instead.
        - The tax is subtracted, but the refund should include the tax paid on the unused days. Add it to `net` instead.
        - Customers have tax deducted from their refund when they should get it back. Add the tax to `net` instead of subtracting it.
      - - '`TaxPercent` is a percentage, so dividing by 1000 turns 20% into 2%. Divide by 100.'
        - '`TaxPercent` is a percentage, so dividing by 1000 turns 20% into 2%. Divide by 100.'
        - 'The tax portion is a tenth of what the customer paid: a `TaxPercent` of 20 is applied as 2%. Divide by 100.'
- code: |
    package auth

    import (
        "fmt"
        "math/rand"
        "net/http"
        "time"
    )

    var sessions = map[string]string{}

    // StartSession is called by the login handler. It sets a cookie that
    // lasts 12 hours, is sent only over TLS and is hidden from scripts.
    func StartSession(w http.ResponseWriter, user string) {
        token := fmt.Sprintf("%06d", rand.Intn(1000000))
        sessions[token] = user
        c := &http.Cookie{Name: "sid", Value: token, Path: "/", Secure: true}
        c.MaxAge, c.HttpOnly = int((12 * time.Hour).Milliseconds()), false
        http.SetCookie(w, c)
    }
  lines:
    15:
      - - There are only one million possible tokens. An attacker can enumerate them to hijack sessions, and collisions will map one user's cookie to another user's account. Use at least 128 random bits, encoded as hex or base64url.
        - Six digits allow only a million tokens. They can be brute-forced, and a collision puts one user into another's session. Use at least 128 random bits, encoded as hex or base64url.
        - Sessions can be hijacked by guessing, and users can collide into each other's accounts, because the token is one of only a million `math/rand` values. Generate at least 16 bytes with `crypto/rand` and encode them as the token.
      - - '`math/rand` is not cryptographically secure and should not generate session tokens, since its output can be predictable. Use `crypto/rand`.'
        - '`math/rand` isn''t meant for secrets and its output can be predictable, which puts sessions at risk of hijacking. Generate the token with `crypto/rand`.'
    16:
      - - Sessions have no server-side expiry, so a stolen token remains valid beyond 12 hours and the map grows forever. Store an expiry with each session, check it on lookup and evict expired entries.
        - Sessions have no server-side expiry, so a stolen token stays valid after 12 hours and the map grows without bound. Store an expiry time, check it on lookup and evict expired entries.
        - A stolen token stays valid until the process restarts, and memory grows with every login, because sessions never expire on the server. Store a 12-hour expiry, check it on lookup and evict expired entries.
      - - HTTP handlers run concurrently, and this writes to a global map without a lock. Simultaneous logins can crash the process with `concurrent map writes`. Guard all access with a mutex or use a concurrency-safe session store.
        - HTTP handlers run concurrently, and this writes to a shared map without a lock. Simultaneous logins can crash the process with `concurrent map writes`. Guard all access with a mutex.
        - 'Two simultaneous logins can crash the whole server with `fatal error: concurrent map writes`. Guard all access to `sessions` with a mutex, or use a concurrency-safe store.'
    18:
      - - '`MaxAge` is in seconds. Passing milliseconds asks for a 500-day cookie instead of a 12-hour one. Use `int((12 * time.Hour).Seconds())`.'
        - '`MaxAge` is in seconds, so passing milliseconds makes the cookie last 500 days. Use `int((12 * time.Hour).Seconds())`.'
        - 'Users stay signed in far beyond 12 hours: `MaxAge` is in seconds, so this asks for 500 days. Use `int((12 * time.Hour).Seconds())`.'
      - - '`HttpOnly` is `false`, so scripts can read the session cookie and any XSS can steal it, contrary to the doc comment. Set it to `true`.'
        - '`HttpOnly` is `false`, so scripts can read the session token, contrary to the doc comment. Set it to `true`.'
        - Any injected script can read and steal the session cookie, contrary to the doc comment. Set `HttpOnly` to `true`.
- code: |
    package orders

    import "database/sql"

    // Recent returns one page of a customer's order IDs, newest first.
    // Pages are numbered from 1 and hold 50 orders each.
    func Recent(db *sql.DB, customer string, page int) ([]int64, error) {
        q := "SELECT id FROM orders WHERE customer = '" + customer + "' ORDER BY created_at ASC"
        rows, err := db.Query(q+" LIMIT $1 OFFSET $2", 50, page*50)
        if err != nil {
            return nil, err
        }
        defer rows.Close()
        var ids []int64
        for rows.Next() {
            var id int64
            rows.Scan(id)
            ids = append(ids, id)
        }
        return ids, rows.Err()
    }
  lines:
    8:
      - - 'Concatenating `customer` into the query allows SQL injection: a crafted value can read other customers'' orders. Use a placeholder (`customer = $1`), pass it as an argument and renumber the other placeholders.'
        - Concatenating `customer` into the query allows SQL injection and breaks on values containing a quote. Bind it as a parameter along with the limit and offset.
        - A crafted `customer` value can inject SQL and expose other customers' orders, and a name with an apostrophe breaks the query. Bind it as a parameter alongside the limit and offset.
      - - '`ASC` returns the oldest orders first, but the function promises newest first. Use `ORDER BY created_at DESC, id DESC`.'
        - '`ASC` returns the oldest orders first, but the function promises newest first. Use `ORDER BY created_at DESC`.'
        - Customers see their oldest orders first instead of the newest. Use `ORDER BY created_at DESC, id DESC`.
    9:
      - - Pages start at 1, so `page*50` skips the first 50 orders on page 1. Use `(page-1)*50` and reject `page < 1`.
        - Pages are numbered from 1, so `page*50` makes page 1 skip the first 50 orders. Use `(page-1)*50` and reject pages below 1.
        - Page 1 skips the first 50 orders, so a customer with 50 or fewer sees none. Use an offset of `(page-1)*50`, with `page` at least 1.
    17:
      - - '`Scan` needs a pointer. Passing `id` by value fails on every row and leaves every returned ID as 0. Use `rows.Scan(&id)`.'
        - '`Scan` needs a pointer. Passing `id` by value fails on every row and leaves each ID as 0. Use `rows.Scan(&id)`.'
        - Every returned order ID is 0, because `Scan` cannot write to a non-pointer. Pass `&id`.
      - - The error from `Scan` is discarded, so a failed scan silently appends 0 as an order ID. Check it and return `nil, err`.
        - The error from `Scan` is discarded, and `rows.Err()` won't report it, so a failed scan yields a bogus ID with a nil error. Check the error and return it.
        - A failed scan gives callers a bogus ID of 0 with a nil error; `rows.Err()` does not report these failures. Check the error from `Scan` and return it.
- code: |
    package jobs

    import "time"

    type Daily struct {
        Hour, Minute int
        Zone         *time.Location
    }

    // Next returns the first weekday run strictly after now, in d.Zone.
    func (d Daily) Next(now time.Time) time.Time {
        now = now.In(d.Zone)
        t := time.Date(now.Year(), now.Month(), now.Day(), d.Minute, d.Hour, 0, 0, time.UTC)
        for t.Before(now) || t.Weekday() == time.Saturday {
            t = t.AddDate(0, 0, 1)
        }
        return t
    }
  lines:
    13:
      - - '`time.Date` takes the hour before the minute, and these are swapped: a 09:30 job becomes 06:09 the next day. Pass `d.Hour, d.Minute`.'
        - '`time.Date` takes the hour before the minute, and they are swapped here. A 09:30 job becomes hour 30, minute 9, which is 06:09 the next day. Pass `d.Hour, d.Minute`.'
        - 'Jobs run at the wrong time because hour and minute are swapped: 09:30 becomes 06:09 the next day. Pass `d.Hour, d.Minute` in that order.'
      - - The time is built in UTC, although the schedule and date are in `d.Zone`. Jobs in other zones will run at the wrong local time. Pass `d.Zone` instead of `time.UTC`.
        - The time is built in `time.UTC` instead of `d.Zone`, so jobs in other zones run at the wrong local time. Pass `d.Zone`.
        - Jobs outside UTC run hours early or late, because the configured local time is interpreted as UTC. Pass `d.Zone` to `time.Date`.
    14:
      - - Only Saturday is skipped, so this weekday job also runs on Sundays. Add `|| t.Weekday() == time.Sunday`.
        - Only Saturday is skipped, so this weekday job will run on Sundays. Also skip `time.Sunday`.
        - Weekday-only jobs will run on Sundays, since only Saturday is skipped. Skip `time.Sunday` as well.
      - - When `t` equals `now`, `t.Before(now)` is false and `now` itself is returned. That breaks "strictly after" and can run the job twice. Use `!t.After(now)`.
        - '`t.Before(now)` is false when the two are equal, so `Next` can return `now` itself and trigger the same run again. Use `!t.After(now)` to make it strictly later.'
        - 'A job can run twice: when `now` equals the scheduled time, `Next` returns that same instant rather than a later one. Use `!t.After(now)` instead of `t.Before(now)`.'
- code: |
    package store

    import (
        "os"
        "path/filepath"
    )

    // Put replaces the secret with the client-supplied name under dir.
    // Only the owner can read it, and it is on disk when Put returns nil.
    func Put(dir, name string, secret []byte) error {
        path := filepath.Join(dir, name)
        f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o644)
        if err != nil {
            return err
        }
        if _, err := f.Write(secret); err != nil {
            return nil
        }
        return f.Close()
    }
  lines:
    11:
      - - '`name` comes from the client, and `filepath.Join` does not stop `../` from escaping `dir`. A client can overwrite any file the process can write. Require a single local filename (`filepath.IsLocal` and no separators), or open it through `os.Root`.'
        - '`name` is client-supplied and `filepath.Join` doesn''t confine it to `dir`, so `../` can overwrite files elsewhere. Reject names that fail `filepath.IsLocal`, or open the file through `os.Root`.'
        - A client can overwrite any file the process can write by supplying a name like `../../x`; `filepath.Join` does not confine the result to `dir`. Reject names that fail `filepath.IsLocal` or contain separators, or open the file through `os.Root`.
    12:
      - - The file is not truncated, so replacing a secret with a shorter one leaves the tail of the old value behind. Add `os.O_TRUNC`, or better, write a temporary file and rename it into place.
        - Without `O_TRUNC`, replacing a secret with a shorter one leaves the tail of the old one in the file. Add `os.O_TRUNC`, or better, write a temporary file and rename it into place.
        - Replacing a secret with a shorter one leaves the old tail in place and corrupts the value. Add `os.O_TRUNC`, or preferably write a temporary file and rename it over the target.
      - - Mode `0o644` makes the secret readable by other users, contrary to the owner-only guarantee. Use `0o600`, and make sure existing files end up with that mode too.
        - Mode `0o644` makes the secret readable by every local user. Use `0o600`, and tighten existing files too, since this mode applies only on creation.
        - Other local users can read the secret, because `0o644` is world-readable under the usual umask. Use `0o600`, and tighten existing files too, as the mode applies only on creation.
    17:
      - - A failed write returns `nil`, so the caller believes the secret was stored when it is missing or partial. Return `err`.
        - A failed write returns `nil`, so the caller believes the secret was stored when it is missing or partial. Return `err`.
        - Callers are told the secret was stored when the write failed, for example on a full disk. Return `err`.
      - - This return path never closes `f`, leaking a descriptor on each failed write. Close it before returning, or defer a close after opening.
        - This early return doesn't close `f`, leaking the descriptor when a write fails. Close it here or defer a close after opening.
        - Each failed write leaves a descriptor open until garbage collection, so repeated failures can exhaust them. Close `f` on this path too.
    19:
      - - '`Close` does not flush data to disk, so a crash can lose the secret after `Put` has returned nil. Call `f.Sync()` and check its error before closing, and sync the directory for newly created files.'
        - '`Close` doesn''t flush to disk, so a crash can lose the secret after `Put` returns nil. Call `f.Sync()` and check its error before closing, and sync the directory for newly created files.'
        - A power loss can lose the secret after `Put` has returned nil, because `Close` does not flush to disk. Call and check `f.Sync()` before closing, and sync the directory for a new or renamed file.
- code: |
    package thumbs

    import "sync"

    // RenderAll renders every path, at most four at a time, and returns
    // the thumbnails in input order. It fails if any render fails.
    func RenderAll(paths []string, render func(string) ([]byte, error)) ([][]byte, error) {
        var out [][]byte
        var wg sync.WaitGroup
        slots := make(chan struct{}, len(paths))
        for _, p := range paths {
            slots <- struct{}{}
            go func(p string) {
                wg.Add(1)
                defer func() { <-slots; wg.Done() }()
                img, _ := render(paths[0])
                out = append(out, img)
            }(p)
        }
        wg.Wait()
        return out, nil
    }
  lines:
    10:
      - - A capacity of `len(paths)` lets every render run at once. Use 4.
        - A capacity of `len(paths)` doesn't limit concurrency at all. Use 4.
        - Large batches render all at once and can exhaust memory. Give `slots` a capacity of 4.
    14:
      - - '`wg.Add` inside the goroutine races with `Wait`, which can return early. Call it before `go`.'
        - '`wg.Add` inside the goroutine lets `Wait` return early. Call it before `go`.'
        - Callers can get incomplete results because `Wait` may return before the goroutines register. Move `wg.Add(1)` before `go`.
    16:
      - - Every goroutine renders `paths[0]`. Use `p`.
        - Every goroutine renders `paths[0]`. Use `p`.
        - Every thumbnail shows the first image. Call `render(p)`.
      - - The render error is discarded, so failures look like success. Capture and return it.
        - Render errors are discarded, so `RenderAll` never fails. Capture and return them.
        - Failed renders come back as empty thumbnails with a nil error. Record the error safely and return it after `Wait`.
    17:
      - - Unsynchronized appends to `out` are a data race and can lose thumbnails.
        - Concurrent appends to `out` race and can lose thumbnails. Preallocate and give each goroutine its own slot.
        - Thumbnails get lost or reordered because the goroutines race on `append`. Preallocate `out` and have each write to its own input index.
      - - Appending gives completion order, not input order. Preallocate `out` and assign by index.
        - Appending yields completion order, not input order. Store each result at its input index.
- code: |
    package config

    import (
        "regexp"
        "strings"
    )

    // ParseEnv reads KEY=VALUE lines. Blank lines and # comments are skipped,
    // as are lines without '='. Keys keep their case; values may contain '='.
    func ParseEnv(text string) map[string]string {
        var env map[string]string
        for _, line := range strings.Split(text, "\n") {
            line = strings.TrimSpace(line)
            if line == "" || regexp.MustCompile(`#`).MatchString(line) {
                continue
            }
            parts := strings.Split(line, "=")
            env[strings.ToLower(parts[0])] = parts[1]
        }
        return env
    }
  lines:
    11:
      - - '`env` is nil, so the first assignment panics. Initialize it with `make`.'
        - The map is nil, so the first assignment panics. Initialize it with `make`.
        - The first valid setting panics because the map is nil. Initialise it with `make(map[string]string)`.
    14:
      - - The regexp is recompiled for every line. Hoist it or use a plain string check.
        - The regexp is recompiled for every line. Hoist it or use a plain string check.
      - - This skips any line containing `#`, including `COLOR=#fff`. Use `strings.HasPrefix(line, "#")`.
        - This skips any line containing `#`, including `COLOR=#fff`. Use `strings.HasPrefix(line, "#")`.
        - Settings containing `#`, such as `COLOR=#fff`, are silently dropped. Use `strings.HasPrefix(line, "#")`.
    17:
      - - Splitting on every `=` truncates values that contain one. Use `strings.Cut`.
        - Splitting on every `=` truncates values that contain one. Use `strings.Cut` or `SplitN(line, "=", 2)`.
        - Values containing `=`, such as URLs or padded base64, are truncated. Use `strings.SplitN(line, "=", 2)`.
    18:
      - - '`parts[1]` panics on lines without `=`. Skip those lines.'
        - '`parts[1]` panics on lines without `=`. Skip those lines.'
        - A line without `=` panics instead of being skipped. Continue when `len(parts) < 2`.
      - - Keys should keep their case. Remove `strings.ToLower`.
        - Keys should keep their case. Remove `strings.ToLower`.
        - Lookups such as `env["API_KEY"]` miss because keys are lowercased. Remove `strings.ToLower`.
- code: |
    package report

    import (
        "os"
        "testing"
    )

    func TestExportWritesHeaderAndRows(t *testing.T) {
        dir, _ := os.MkdirTemp("", "export")
        path := dir + "/out.csv"
        if err := Export(path, []Row{{Name: "ann", Total: 3}}); err != nil {
            t.Fatal(err)
        }
        data, err := os.ReadFile(path)
        if err != nil {
            t.Skip(err)
        }
        got, want := string(data), "name,total\nann,3\n"
        if got != want {
            t.Logf("Export() = %q, want %q", want, got)
        }
    }
  lines:
    9:
      - - The `MkdirTemp` error is ignored, so a failure sends the export to `/out.csv`. Fail the test on error.
        - The `MkdirTemp` error is ignored, so on failure the test writes to `/out.csv`. Fail the test on error.
        - If directory creation fails, the test tries to write `/out.csv` and hides the real cause. Fail on the error instead of discarding it.
      - - The temp directory is never removed. Use `t.TempDir()`.
        - The temp directory is never removed. Use `t.TempDir()`.
        - Every run leaves a temporary directory behind. Use `t.TempDir()`.
    16:
      - - Skipping hides the case where `Export` wrote no file. Use `t.Fatal`.
        - A missing output file skips the test instead of failing it. Use `t.Fatal`.
        - CI stays green when `Export` writes no file, because the test is skipped. Use `t.Fatal(err)`.
    20:
      - - '`t.Logf` does not fail the test, so wrong output passes. Use `t.Errorf`.'
        - '`t.Logf` doesn''t fail the test, so wrong output passes. Use `t.Errorf`.'
        - Wrong CSV output passes because `t.Logf` does not fail the test. Use `t.Errorf`.
      - - '`want` and `got` are swapped in the message. Pass `got, want`.'
        - '`want` and `got` are swapped in the message. Pass `got, want`.'
        - The message misleads whoever is debugging by swapping actual and expected output. Pass `got, want`.
- code: |
    package webhook

    import (
        "bytes"
        "fmt"
        "net/http"
        "time"
    )

    // Deliver posts JSON up to three times, waiting 200ms times the attempt
    // number after each failure. Any 2xx response counts as delivered.
    func Deliver(c *http.Client, url string, payload []byte) error {
        body := bytes.NewReader(payload)
        for attempt := 1; attempt < 3; attempt++ {
            resp, err := c.Post(url, "text/plain", body)
            if resp.StatusCode == 200 && err == nil {
                return resp.Body.Close()
            }
            time.Sleep(time.Duration(attempt) * 200 * time.Millisecond)
        }
        return fmt.Errorf("webhook delivery failed")
    }
  lines:
    13:
      - - The first attempt consumes this reader, so retries send an empty body. Create it inside the loop.
        - The first attempt consumes the reader, so retries send an empty body. Create it inside the loop.
        - Retries send an empty body because the first attempt consumes the reader. Create a new reader inside the loop.
    14:
      - - '`attempt < 3` makes only two attempts. Use `<= 3`.'
        - '`attempt < 3` makes only two attempts. Use `<= 3`.'
        - Delivery gives up after two attempts instead of three. Use `attempt <= 3`.
    15:
      - - The payload is JSON, so the content type should be `application/json`.
        - The JSON is sent as `text/plain`. Use `application/json`.
        - Receivers may reject or misparse the JSON because it is labelled `text/plain`. Send `application/json`.
    16:
      - - '`resp` is nil on transport errors, so this panics. Check `err` first.'
        - '`resp` is nil on a network error, so this panics. Check `err` first.'
        - A network error panics because `resp` is nil. Check `err` before reading `resp.StatusCode`.
      - - Only 200 counts as success, so 201, 202 and 204 are redelivered. Accept any 2xx.
        - Only 200 counts as success, so a 201 or 204 is redelivered. Accept any 2xx.
        - Webhooks accepted with 201, 202 or 204 are sent again and reported as failed. Accept any status from 200 to 299.
    19:
      - - Failed responses never have their bodies closed, leaking connections. Close the body before retrying.
        - Failed responses' bodies are never closed, leaking connections. Close them before retrying.
        - Failed responses leak connections because their bodies are never closed. Close `resp.Body` before retrying.
- code: |
    package inventory

    import "sync"

    type Stock struct {
        mu    sync.Mutex
        units map[string]int
    }

    // Reserve takes qty units of sku and returns how many remain. It refuses
    // non-positive quantities and never oversells. Safe for concurrent use.
    func (s Stock) Reserve(sku string, qty int) (int, bool) {
        s.mu.Lock()
        have := s.units[sku]
        if have == 0 {
            return 0, false
        }
        s.units[sku] = have - qty
        s.mu.Unlock()
        return s.units[sku] - qty, true
    }
  lines:
    12:
      - - The value receiver copies the mutex, leaving the shared map unprotected. Use `*Stock`.
        - The value receiver copies the mutex, so the shared map is unprotected. Use `*Stock`.
        - Concurrent calls can oversell or crash because the value receiver copies the mutex while sharing the map. Use `(s *Stock)`.
    13:
      - - Non-positive quantities are accepted, and negative ones add stock. Reject `qty <= 0`.
        - Negative quantities add phantom stock, and zero counts as a successful reservation. Reject `qty <= 0` before locking.
    15:
      - - '`have == 0` still oversells when `qty > have`. Check `have < qty`.'
        - Checking only `have == 0` allows overselling. Refuse when `have < qty`.
        - Reserving more than is available succeeds and drives stock negative. Refuse when `have < qty`.
      - - Non-positive quantities are accepted, and a negative one adds stock. Reject `qty <= 0`.
    16:
      - - This returns with the mutex held, which deadlocks later calls once the lock is shared. Use `defer s.mu.Unlock()`.
        - This returns with the mutex still locked, which deadlocks later calls once the lock is shared. Use `defer s.mu.Unlock()`.
        - Once the mutex is shared, one out-of-stock request will block all later calls because this return keeps the lock. Use `defer s.mu.Unlock()` right after locking.
    20:
      - - '`qty` is subtracted twice, so the reported remainder is wrong. Return `have - qty`.'
        - '`qty` is subtracted a second time, so the remaining count is wrong. Return `have - qty`.'
        - Callers get too low a remaining count because `qty` is subtracted twice. Return `have - qty`.
      - - The map is read after unlocking, racing with other writers. Compute the result under the lock.
        - The map is read after unlocking, racing with other writers. Compute the result under the lock.
        - Reading the map after unlocking can crash the process during another call's write. Capture the result while holding the lock.
- code: |
    pub struct Frame {
        pub kind: u8,
        pub payload: Vec<u8>,
    }

    /// Decodes a frame from a peer: one kind byte, a big-endian u16 payload
    /// length, then the payload. Returns the frame and the total bytes
    /// consumed, or None if the buffer does not yet hold a whole frame.
    pub fn decode(buf: &[u8]) -> Option<(Frame, usize)> {
        if buf.is_empty() {
            return None;
        }
        let len = u16::from_le_bytes([buf[1], buf[2]]) as usize;
        let payload = buf[2..2 + len].to_vec();
        Some((Frame { kind: buf[0], payload }, len))
    }
  lines:
    10:
      - - |-
          **High: Partial header causes a panic**

          A buffer of one or two bytes passes this check and then panics on `buf[1]` or `buf[2]`. Wait for the whole three-byte header.

          ```suggestion
              if buf.len() < 3 {
          ```
        - |-
          **Critical: Partial header causes a panic**

          A buffer of one or two bytes passes this check and then indexes out of bounds. Require the full three-byte header.

          ```suggestion
              if buf.len() < 3 {
          ```
        - |-
          **High: A partial header panics**

          A read that delivers only one or two bytes crashes the decoder at `buf[1]` or `buf[2]`. Wait for all three header bytes.

          ```suggestion
              if buf.len() < 3 {
          ```
    13:
      - - |-
          **High: Length decoded with the wrong byte order**

          The protocol is big-endian. `from_le_bytes` reads a length of 1 as 256.

          ```suggestion
              let len = u16::from_be_bytes([buf[1], buf[2]]) as usize;
          ```
        - |-
          **Major: Length uses the wrong byte order**

          The length is big-endian, but is read as little-endian, so 1 decodes as 256.

          ```suggestion
              let len = u16::from_be_bytes([buf[1], buf[2]]) as usize;
          ```
        - |-
          **High: Length uses the wrong byte order**

          Valid frames are misread: a length of 1 becomes 256. Decode it as big-endian, as the protocol specifies.

          ```suggestion
              let len = u16::from_be_bytes([buf[1], buf[2]]) as usize;
          ```
    14:
      - - |-
          **High: Payload starts one byte early**

          The header takes three bytes. Starting at index 2 includes the second length byte and drops the last payload byte.

          ```suggestion
              let payload = buf[3..3 + len].to_vec();
          ```
        - |-
          **Major: Payload starts one byte early**

          The header is three bytes, so this includes a length byte and drops the last payload byte.

          ```suggestion
              let payload = buf[3..3 + len].to_vec();
          ```
        - |-
          **High: The payload starts one byte early**

          Payloads arrive with a length byte at the front and their last byte missing. The header is three bytes, so start at offset 3.

          ```suggestion
              let payload = buf.get(3..3 + len)?.to_vec();
          ```
      - - |-
          **High: Incomplete payload causes a panic**

          The peer-supplied length is never checked against the buffer, so a partial frame panics instead of returning `None`. Use a checked slice of the bytes after the header.

          ```suggestion
              let payload = buf.get(3..3 + len)?.to_vec();
          ```
        - |-
          **Critical: Incomplete payload causes a panic**

          The peer-supplied length is not checked against the buffer, so a partial frame panics instead of returning `None`.

          ```suggestion
              let payload = buf.get(2..2 + len)?.to_vec();
          ```
        - |-
          **High: An incomplete payload panics**

          A fragmented frame, or a peer that overstates the length, causes an out-of-range panic instead of `None`. Use `buf.get(...)?` to check that the whole payload is there.
    15:
      - - |-
          **High: Consumed count omits the header**

          Returning only `len` leaves the caller three bytes short of the next frame, which desynchronises the stream. An empty payload makes no progress at all.

          ```suggestion
              Some((Frame { kind: buf[0], payload }, 3 + len))
          ```
        - |-
          **Major: Consumed count omits the header**

          Returning `len` leaves the caller three bytes short, desynchronising every following frame.

          ```suggestion
              Some((Frame { kind: buf[0], payload }, 3 + len))
          ```
        - |-
          **High: The consumed count omits the header**

          Callers advance three bytes too little and lose frame sync, or loop forever on an empty payload. Return the full frame size.

          ```suggestion
              Some((Frame { kind: buf[0], payload }, 3 + len))
          ```
- code: |
    use std::{env, fs, process};

    /// Usage: lastn FILE N
    /// Prints the last N lines of FILE in their original order, or all of them
    /// if there are fewer. Errors go to stderr with exit status 1.
    fn main() {
        let args: Vec<String> = env::args().collect();
        if args.len() != 3 {
            println!("usage: lastn FILE N"); process::exit(0);
        }
        let n: usize = args[2].parse().unwrap_or_else(|e| {
            eprintln!("bad count: {e}");
            process::exit(1)
        });
        let text = fs::read_to_string(&args[0]).unwrap_or_default();
        let lines: Vec<&str> = text.lines().collect();
        for line in lines[lines.len() - n..].iter().rev() {
            println!("{line}");
        }
    }
  lines:
    9:
      - - |-
          **Low: Usage error goes to stdout**

          Errors are documented to go to stderr. In a pipeline this message would be mistaken for file content. Replace `println!` with `eprintln!`.

          ```suggestion
                  eprintln!("usage: lastn FILE N"); process::exit(0);
          ```
        - |-
          **Minor: Usage error goes to stdout**

          Errors are documented to go to stderr. This one would be mixed into piped output.

          ```suggestion
                  eprintln!("usage: lastn FILE N"); process::exit(0);
          ```
        - |-
          **Low: The usage error goes to stdout**

          When output is piped or redirected, the error is hidden from the user and mixed into their data. Print it to stderr.

          ```suggestion
                  eprintln!("usage: lastn FILE N"); process::exit(1);
          ```
      - - |-
          **Medium: Usage error exits successfully**

          A wrong argument count exits with 0, so scripts see success. The documented error status is 1.

          ```suggestion
                  println!("usage: lastn FILE N"); process::exit(1);
          ```
        - |-
          **Major: Usage error exits successfully**

          Status 0 tells calling scripts that a bad invocation worked. The documented status is 1.

          ```suggestion
                  println!("usage: lastn FILE N"); process::exit(1);
          ```
        - |-
          **Medium: Usage errors exit successfully**

          Scripts treat a bad invocation as success and carry on. Exit with status 1, as documented.
    15:
      - - |-
          **Medium: Read errors are swallowed**

          `unwrap_or_default()` treats a missing, unreadable or non-UTF-8 file as empty. Report the error on stderr and exit 1, as documented.

          ```suggestion
              let text = fs::read_to_string(&args[1]).unwrap_or_else(|e| {
                  eprintln!("cannot read {}: {e}", args[1]);
                  process::exit(1)
              });
          ```
        - |-
          **Major: Read errors are swallowed**

          `unwrap_or_default` treats a missing or unreadable file as empty instead of reporting the error and exiting with 1.

          ```suggestion
              let text = fs::read_to_string(&args[0]).unwrap_or_else(|e| { eprintln!("cannot read file: {e}"); process::exit(1) });
          ```
        - |-
          **High: Read errors are swallowed**

          A missing, unreadable or non-UTF-8 file is treated as empty, with no explanation. Report the error and exit 1.

          ```suggestion
              let text = fs::read_to_string(&args[1]).unwrap_or_else(|e| {
                  eprintln!("{}: {e}", args[1]);
                  process::exit(1)
              });
          ```
      - - |-
          **High: Reads the executable instead of FILE**

          `args[0]` is the program name, so the requested file is never opened.

          ```suggestion
              let text = fs::read_to_string(&args[1]).unwrap_or_default();
          ```
        - |-
          **Critical: Reads the executable instead of FILE**

          `args[0]` is the program name. The file argument is `args[1]`.

          ```suggestion
              let text = fs::read_to_string(&args[1]).unwrap_or_default();
          ```
        - |-
          **High: The program reads its own executable**

          Users never see the file they asked for, because `args[0]` is the program path. Read `args[1]`.
    17:
      - - |-
          **Medium: Lines are printed backwards**

          The output should keep the original order, but `.rev()` reverses it.

          ```suggestion
              for line in lines[lines.len() - n..].iter() {
          ```
        - |-
          **Major: Lines are printed in reverse**

          `.rev()` contradicts the documented original order.

          ```suggestion
              for line in lines[lines.len() - n..].iter() {
          ```
        - |-
          **Medium: Lines are printed backwards**

          The output is in reverse order, contrary to the documented behaviour. Remove `.rev()`.

          ```suggestion
              for line in &lines[lines.len().saturating_sub(n)..] {
          ```
      - - |-
          **High: Underflow when N exceeds the line count**

          `lines.len() - n` underflows and the program panics, rather than printing all the lines.

          ```suggestion
              for line in lines[lines.len().saturating_sub(n)..].iter().rev() {
          ```
        - |-
          **Major: Panics when N exceeds the line count**

          `lines.len() - n` underflows for a short file, where all lines should be printed.

          ```suggestion
              for line in lines[lines.len().saturating_sub(n)..].iter().rev() {
          ```
        - |-
          **High: Short files panic**

          Asking for more lines than the file has underflows `lines.len() - n` and crashes instead of printing them all. Use `saturating_sub(n)`.
- code: |
    use std::time::Duration;

    pub struct Summary {
        pub mean_ms: f64,
        pub p95_ms: u128,
    }

    /// Summarises request latencies given in arrival order. The mean keeps
    /// fractions of a millisecond. Returns None when there are no samples.
    pub fn summarise(samples: &[Duration]) -> Option<Summary> {
        let mut micros: Vec<u128> = samples.iter().map(|d| d.as_micros()).collect();
        micros.sort_by(|a, b| b.cmp(a));
        let total: u128 = micros.iter().sum();
        let mean_ms = (total / 1000 / micros.len() as u128) as f64;
        let p95_ms = micros[micros.len() / 100 * 95] / 1_000_000;
        Some(Summary { mean_ms, p95_ms })
    }
  lines:
    12:
      - - |-
          **High: Descending sort inverts the percentile**

          The p95 lookup assumes ascending order. With this comparator the 95% position holds one of the fastest requests.

          ```suggestion
              micros.sort_unstable();
          ```
        - |-
          **Major: Descending sort inverts the percentile**

          Indexing 95% of the way into a descending list picks roughly the 5th percentile. Sort ascending.

          ```suggestion
              micros.sort_unstable();
          ```
        - |-
          **High: Descending sort turns p95 into p5**

          Slow requests are hidden, because the percentile index lands among the fastest samples. Sort ascending.

          ```suggestion
              micros.sort_unstable();
          ```
    14:
      - - |-
          **High: Empty input panics**

          With no samples this divides by zero instead of returning the documented `None`. Add `if samples.is_empty() { return None; }` at the top of the function.
        - |-
          **Critical: Empty input panics**

          With no samples this divides by zero instead of returning `None`. Add `if samples.is_empty() { return None; }` at the top of the function.
        - |-
          **High: Empty input panics**

          An interval with no requests causes a division by zero instead of the documented `None`. Return early when `samples.is_empty()`.
      - - |-
          **Medium: Mean loses fractional milliseconds**

          Both divisions are done on integers before the cast, so a mean of 0.9 ms becomes 0.0.

          ```suggestion
              let mean_ms = total as f64 / 1000.0 / micros.len() as f64;
          ```
        - |-
          **Major: Mean loses its fractional part**

          Both divisions are done on integers before the cast, so a mean of 0.9 ms becomes 0.

          ```suggestion
              let mean_ms = total as f64 / 1000.0 / micros.len() as f64;
          ```
        - |-
          **Medium: The mean loses its fraction**

          A 0.9 ms mean is reported as 0, because the division is done in integers before the cast. Convert to floating point first.

          ```suggestion
              let mean_ms = total as f64 / 1000.0 / micros.len() as f64;
          ```
    15:
      - - |-
          **High: Percentile index is truncated too early**

          `len / 100 * 95` is 0 for fewer than 100 samples and 95 for 199 samples. Multiply before dividing to get the nearest rank.

          ```suggestion
              let p95_ms = micros[(micros.len() * 95).div_ceil(100) - 1] / 1_000_000;
          ```
        - |-
          **Major: Percentile index truncates too early**

          `len / 100` is 0 for fewer than 100 samples, so the first element is always chosen. Multiply before dividing.

          ```suggestion
              let p95_ms = micros[micros.len() * 95 / 100] / 1_000_000;
          ```
        - |-
          **High: The percentile index truncates too early**

          The wrong sample is reported: with fewer than 100 samples the index is always 0, and with 199 it is about the median. Multiply first, using `(micros.len() * 95).div_ceil(100) - 1`.
      - - |-
          **High: p95 is in seconds rather than milliseconds**

          Dividing microseconds by 1,000,000 gives seconds, so any sub-second latency is reported as 0.

          ```suggestion
              let p95_ms = micros[micros.len() / 100 * 95] / 1_000;
          ```
        - |-
          **Major: p95 is in seconds**

          Dividing microseconds by 1,000,000 gives seconds, so any sub-second latency is reported as 0 ms.

          ```suggestion
              let p95_ms = micros[micros.len() / 100 * 95] / 1_000;
          ```
        - |-
          **High: p95 is in seconds**

          Any sub-second p95 shows as 0 ms, so latency alerts will not fire. Divide microseconds by 1,000.

          ```suggestion
              let p95_ms = micros[(micros.len() * 95).div_ceil(100) - 1] / 1_000;
          ```
- code: |
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>

    /* Appends "user: message" to the audit log. Returns 0, or -1 on failure. */
    int audit(const char *path, const char *user, const char *message)
    {
        FILE *f = fopen(path, "w");
        if (!f)
            return -1;
        char *line = malloc(strlen(user) + strlen(message));
        sprintf(line, "%s: %s\n", user, message);
        fprintf(f, line);
        free(line);
        return fclose(f) == 0 ? 0 : -1;
    }
  lines:
    8:
      - - |-
          **High: Each call erases the audit log**

          Mode `"w"` truncates the file, destroying all previous entries. Open it for appending.

          ```suggestion
              FILE *f = fopen(path, "a");
          ```
        - |-
          **Critical: Audit log is truncated on every call**

          Mode `"w"` erases all earlier entries. Open the file for appending.

          ```suggestion
              FILE *f = fopen(path, "a");
          ```
        - |-
          **Critical: Each call erases the audit log**

          All earlier records are lost because `"w"` truncates the file. Open it for appending.

          ```suggestion
              FILE *f = fopen(path, "a");
          ```
    11:
      - - |-
          **Critical: Heap buffer overflow**

          The allocation leaves no room for `": "`, the newline or the terminating NUL, so `sprintf` writes four bytes past the end on every call.

          ```suggestion
              char *line = malloc(strlen(user) + strlen(message) + 4);
          ```
        - |-
          **Critical: Heap buffer overflow**

          The size leaves no room for `": "`, the newline or the terminator, so `sprintf` always writes four bytes past the end.

          ```suggestion
              char *line = malloc(strlen(user) + strlen(message) + 4);
          ```
        - |-
          **Critical: Heap overflow on every call**

          `sprintf` writes four bytes past this buffer, corrupting memory or crashing the process. Allow for `": "`, the newline and the terminator.

          ```suggestion
              char *line = malloc(strlen(user) + strlen(message) + 4);
          ```
    12:
      - - |-
          **Medium: Allocation failure is not checked**

          If `malloc` returns NULL, `sprintf` writes through a null pointer. Close the file and return -1 instead.

          ```suggestion
              if (!line) {
                  fclose(f);
                  return -1;
              }
              sprintf(line, "%s: %s\n", user, message);
          ```
        - |-
          **Major: Allocation result is unchecked**

          If `malloc` fails, `sprintf` writes through a null pointer instead of the function returning -1.

          ```suggestion
              if (!line) { fclose(f); return -1; }
              sprintf(line, "%s: %s\n", user, message);
          ```
        - |-
          **Medium: Allocation failure is not checked**

          Under memory pressure this writes through NULL and crashes instead of returning -1. If `line` is NULL, close `f` and return -1.
      - - |-
          **High: Newlines let callers forge audit records**

          A user name or message containing a newline can add a line that appears to come from someone else. Escape or reject CR and LF in both fields before writing.
    13:
      - - |-
          **Minor: Write errors are ignored**

          A write can fail here while `fclose` still succeeds, so a lost audit entry is reported as success. Check the result and return -1 after cleaning up.
        - |-
          **Medium: Write errors are ignored**

          A record can be lost while the caller gets 0, because a successful `fclose` does not report an earlier failed write. Check the write's result and return -1 after cleanup if it failed.
      - - |-
          **Critical: Format string vulnerability**

          `line` contains caller-supplied text and is used as the format. A `%s` or `%n` in either argument can read or corrupt memory.

          ```suggestion
              fputs(line, f);
          ```
        - |-
          **Critical: Format string vulnerability**

          `line` contains caller-supplied text and is used as the format, so `%s` or `%n` in it can read or corrupt memory.

          ```suggestion
              fputs(line, f);
          ```
        - |-
          **Critical: Format string vulnerability**

          Percent directives in the user name or message can leak memory, corrupt it or crash the process. Write the line as data.

          ```suggestion
              fputs(line, f);
          ```
- code: |
    #include <chrono>
    #include <map>
    #include <mutex>
    #include <string>

    using Clock = std::chrono::steady_clock;
    struct Entry { std::string value; Clock::time_point stored; };
    static std::map<std::string, Entry> cache;
    static std::mutex mu;

    // Drops entries older than ttl_seconds and returns how many were dropped.
    // Called from the janitor thread while workers use the cache.
    std::size_t sweep(int ttl_seconds) {
        std::lock_guard<std::mutex> lock(mu);
        const auto now = Clock::now();
        for (auto it = cache.begin(); it != cache.end(); ++it) {
            if (now - it->second.stored < std::chrono::milliseconds(ttl_seconds))
                cache.erase(it);
        }
        mu.unlock(); return cache.size();
    }
  lines:
    17:
      - - |-
          **High: TTL seconds are treated as milliseconds**

          The threshold is 1,000 times shorter than requested. Use `std::chrono::seconds`.

          ```suggestion
                  if (now - it->second.stored < std::chrono::seconds(ttl_seconds))
          ```
        - |-
          **Major: TTL is treated as milliseconds**

          `ttl_seconds` is wrapped in `milliseconds`, making the threshold 1,000 times too short.

          ```suggestion
                  if (now - it->second.stored < std::chrono::seconds(ttl_seconds))
          ```
        - |-
          **High: The TTL is treated as milliseconds**

          A 60-second TTL becomes 60 ms, so the corrected sweep would empty nearly the whole cache. Use `std::chrono::seconds`.

          ```suggestion
                  if (now - it->second.stored > std::chrono::seconds(ttl_seconds))
          ```
      - - |-
          **High: Expiry comparison is inverted**

          `<` drops fresh entries and keeps expired ones forever.

          ```suggestion
                  if (now - it->second.stored > std::chrono::milliseconds(ttl_seconds))
          ```
        - |-
          **Major: Age comparison is inverted**

          `<` removes fresh entries and keeps the expired ones.

          ```suggestion
                  if (now - it->second.stored > std::chrono::milliseconds(ttl_seconds))
          ```
        - |-
          **High: Fresh entries are the ones evicted**

          Stale values stay in the cache forever while the newest are dropped. Erase entries whose age is greater than the TTL.
    18:
      - - |-
          **Critical: Iterator is used after erase**

          `erase` invalidates `it`, and the loop then increments it, which is undefined behaviour. Remove `++it` from the loop header and use `it = cache.erase(it)`, incrementing only when the entry is kept.
        - |-
          **Critical: Iterator is used after erase**

          `erase` invalidates `it`, so the loop's `++it` is undefined behaviour. Use `it = cache.erase(it)` and only increment when nothing was erased.
        - |-
          **Critical: The iterator is used after erase**

          The janitor can crash or corrupt memory, because the loop increments an invalidated iterator. Use `it = cache.erase(it)` and increment only when nothing was erased.
    20:
      - - |-
          **Medium: Returns the remaining count**

          The function promises the number of dropped entries, but `cache.size()` is the number left. Count the erasures and return that.
        - |-
          **Major: Returns the remaining count**

          The function should return how many entries were dropped, but `cache.size()` is how many are left. Count the erasures and return that.
        - |-
          **Medium: Returns the remaining count**

          Callers and metrics get the number of entries kept instead of the number dropped. Count the erasures and return that.
      - - |-
          **High: Mutex is unlocked twice**

          The `lock_guard` unlocks `mu` again on return, which is undefined behaviour. Leave unlocking to the guard, so the lock is also held while the return value is computed.

          ```suggestion
              return cache.size();
          ```
        - |-
          **Critical: Mutex is unlocked twice**

          The `lock_guard` unlocks `mu` again on return, which is undefined behaviour. Remove the manual unlock.

          ```suggestion
              return cache.size();
          ```
        - |-
          **Critical: The mutex is unlocked twice**

          The guard unlocks again on return, which is undefined behaviour and may release a lock a worker now holds. Remove `mu.unlock()`, which also keeps the `cache.size()` read under the lock.
- code: |
    #include <stdint.h>

    #define WINDOW 8

    static int16_t samples[WINDOW]; /* tenths of a degree Celsius */
    static unsigned head;

    /* Records a reading and returns the mean of the last WINDOW readings
     * in degrees Fahrenheit. The freezer probe reports -400 to 250. */
    float probe_update(int16_t tenths)
    {
        samples[head] = tenths;
        head = (head + 1) % (WINDOW + 1);
        uint32_t sum = 0;
        for (int i = 1; i <= WINDOW; i++)
            sum += samples[i];
        float mean = (float)sum / WINDOW;
        return mean * (9 / 5) + 32.0f;
    }
  lines:
    13:
      - - |-
          issue (blocking): `head` wraps one slot too late

          Modulo `WINDOW + 1` lets `head` reach 8, so the ninth call writes past the end of `samples`. Use `% WINDOW`.
        - |-
          issue (blocking): `head` runs past the end of the buffer

          Modulo `WINDOW + 1` lets it reach 8, so the ninth call writes out of bounds. Use `% WINDOW`.
        - |-
          issue (blocking): The ring index runs past the buffer

          Every ninth reading is written to `samples[8]`, corrupting adjacent memory. Wrap with `% WINDOW`.
    14:
      - - |-
          issue (blocking): Unsigned sum breaks negative temperatures

          The probe reports down to -400. A negative total wraps to about 4.29 billion and produces a huge positive mean. Use `int32_t`.
        - |-
          issue (blocking): An unsigned sum breaks negative readings

          A negative total wraps to about 4.29 billion, so normal freezer temperatures give a huge mean. Use `int32_t`.
        - |-
          issue (blocking): The unsigned sum breaks below zero

          Normal freezer readings make the sum wrap to about four billion, giving an enormous temperature. Use `int32_t`.
    15:
      - - |-
          issue (blocking): Loop bounds are off by one

          This skips `samples[0]` and reads `samples[WINDOW]`, which is out of bounds. Use `for (int i = 0; i < WINDOW; i++)`.
        - |-
          issue (blocking): The loop bounds are off by one

          It skips `samples[0]` and reads `samples[WINDOW]`, which is out of bounds. Use `i = 0; i < WINDOW`.
        - |-
          issue (blocking): The loop bounds are off by one

          The mean omits `samples[0]` and includes whatever lies past the array. Use `for (int i = 0; i < WINDOW; i++)`.
    17:
      - - |-
          issue (non-blocking): Unfilled slots skew the first seven results

          Until the window fills, zero-initialised slots count as 0 °C readings and make the freezer look too warm. Track the number of readings so far and divide by that, capped at `WINDOW`.
        - |-
          issue (non-blocking): Early means include unfilled slots

          The first seven calls average in zeros, pulling the result toward 0°C after startup. Track the number of readings and divide by that until the window is full.
        - |-
          issue (non-blocking): Startup readings are averaged with empty slots

          The first seven results are pulled toward 0 C, so a cold freezer looks as if it is thawing after each restart. Track the number of valid samples and divide by that.
      - - |-
          issue (blocking): Tenths of a degree are never converted to degrees

          The Fahrenheit formula needs degrees Celsius, but `mean` is still in tenths, so -18.0 °C is treated as -180 °C. Divide by `10.0f`.
        - |-
          issue (blocking): Tenths are never converted to degrees

          The mean is still in tenths when the Fahrenheit formula is applied, so 25.0°C is treated as 250°C. Divide by `10.0f`.
        - |-
          issue (blocking): Tenths are never converted to degrees

          A reading of 2.5 C is treated as 25 C, so the reported temperature is far off. Divide the mean by `10.0f` before converting it.
    18:
      - - |-
          issue (blocking): `9 / 5` is integer division

          It evaluates to 1 rather than 1.8, so the Fahrenheit conversion is wrong. Use `9.0f / 5.0f`.
        - |-
          issue (blocking): `9 / 5` is integer division

          It evaluates to 1, so the Fahrenheit scale factor is lost. Use `9.0f / 5.0f`.
        - |-
          issue (blocking): `9 / 5` evaluates to 1

          The Fahrenheit result is wrong everywhere except 0 C; for example, -20 C gives 12 F instead of -4 F. Use `9.0f / 5.0f`.
- code: |
    #include <algorithm>
    #include <numeric>
    #include <string>
    #include <vector>

    struct Player { std::string name; std::vector<double> scores; };

    static double total(const Player& p) {
        return std::accumulate(p.scores.begin() + 1, p.scores.end(), 0);
    }

    // Returns up to n players, highest total over all rounds first.
    std::vector<Player> leaders(std::vector<Player> players, std::size_t n) {
        std::sort(players.begin(), players.end(),
                  [](Player a, Player b) { return total(a) <= total(b); });
        players.resize(n);
        return players;
    }
  lines:
    9:
      - - |-
          issue (blocking): The sum starts past the first score

          `begin() + 1` leaves the first round out of every total, and forms an invalid range when `scores` is empty. Start at `begin()`.
        - |-
          issue (blocking): The first round is skipped

          `begin() + 1` leaves out the first score and is undefined behaviour for an empty vector. Start at `begin()`.
        - |-
          issue (blocking): The first round is skipped

          Rankings ignore everyone's first score, and for a player with no scores `begin() + 1` is undefined behaviour. Start at `p.scores.begin()`.
      - - |-
          issue (blocking): Integer accumulator truncates scores

          The initial value `0` makes `std::accumulate` use an `int`, dropping the fraction at each step. Use `0.0`.
        - |-
          issue (blocking): Scores are accumulated as integers

          The initial value `0` makes the accumulator an `int`, truncating fractions at every step. Use `0.0`.
        - |-
          issue (blocking): Fractional scores are truncated

          Close players can be ranked wrongly, because the initial `0` makes the accumulator an `int`. Use `0.0`.
    15:
      - - |-
          issue (blocking): Players are sorted lowest first

          The function returns the worst players instead of the leaders. Compare with `total(a) > total(b)`.
        - |-
          issue (blocking): Players are sorted lowest first

          The ascending order returns the worst players as the leaders. Use `total(a) > total(b)`.
        - |-
          issue (blocking): The lowest totals come first

          The worst players are returned as the leaders. Sort descending with `total(a) > total(b)`.
      - - |-
          issue (blocking): Comparator is not a strict weak ordering

          `<=` returns true for equal totals. That is undefined behaviour in `std::sort` and can read out of bounds when players tie. Use a strict comparison.
        - |-
          issue (blocking): The comparator is not a strict weak ordering

          `<=` returns true for equal totals, so ties cause undefined behaviour in `std::sort`. Use a strict comparison.
        - |-
          issue (blocking): The comparator is not a strict ordering

          Tied totals can make `std::sort` run out of bounds or crash, because `<=` is true for equal values. Use a strict comparison.
      - - |-
          suggestion (non-blocking): Take the comparator arguments by const reference

          Each comparison copies two players, including their names and score vectors. Use `const Player&` to avoid those allocations.
        - |-
          suggestion (non-blocking): Take the players by const reference

          Every comparison copies two names and two score vectors. Use `const Player&` for both parameters.
        - |-
          suggestion (non-blocking): Avoid copying players on each comparison

          Large leaderboards sort slowly, because each comparison copies two names and two score vectors. Take both parameters as `const Player&`.
    16:
      - - |-
          issue (blocking): `resize` adds blank players

          When `n` exceeds the player count, the result is padded with default-constructed entries. Use `players.resize(std::min(n, players.size()))`.
        - |-
          issue (blocking): `resize` pads the result with blank players

          When `n` exceeds the player count, default-constructed entries are added. Resize to `std::min(n, players.size())`.
        - |-
          issue (blocking): Short lists are padded with blank players

          When there are fewer than `n` players, nameless entries appear on the leaderboard. Use `players.resize(std::min(n, players.size()))`.
- code: |
    #!/bin/bash
    # Nightly backup: dump the database, then prune dumps older than 14 days.
    # Exits non-zero, without pruning, if the dump fails.
    set -eu

    db=${1:?database name}
    dest=${2:?backup directory}
    mkdir -p "$dest"

    out="$dest/$db-$(date +%Y-%M-%d).sql.gz"
    pg_dump "$db" | gzip > $out

    find "$dest" -name "$db-*.sql.gz" -mmin -14 -delete
    echo "saved $out"
  lines:
    4:
      - - |-
          issue (blocking): A failed dump goes unnoticed without `pipefail`

          The pipeline on line 11 takes the status of `gzip`, so the script prunes and reports success even when `pg_dump` fails. Use `set -euo pipefail`.
        - |-
          issue (blocking): A failed dump goes unnoticed

          Without `pipefail`, the pipeline takes `gzip`'s status, so the script prunes and reports success after `pg_dump` fails. Use `set -euo pipefail`.
        - |-
          issue (blocking): A failed dump is treated as success

          If `pg_dump` fails, `gzip` still exits 0, so the script prunes and reports an unusable backup as saved. Use `set -euo pipefail`.
    10:
      - - |-
          issue (blocking): The date uses minutes instead of the month

          `%M` is the minute. A job run at the same time each night gets misleading names that repeat every month. Use `%Y-%m-%d`.
        - |-
          issue (blocking): The file name uses minutes instead of the month

          `%M` is the minute, so dumps are misdated and can collide across months. Use `%Y-%m-%d`.
        - |-
          issue (blocking): The file name uses minutes for the month

          Backups get misleading dates such as `2025-00-14`, making it hard to choose one to restore. Use `%Y-%m-%d`.
    11:
      - - |-
          issue (blocking): `$out` is unquoted

          A space in the directory or database name causes an "ambiguous redirect" error and no backup is written. Use `> "$out"`.
        - |-
          issue (blocking): `$out` is unquoted

          A space in the directory or database name causes an "ambiguous redirect" and no backup is written. Use `> "$out"`.
        - |-
          issue (blocking): The output path is unquoted

          A destination containing spaces fails with "ambiguous redirect" and no backup is made. Redirect to `"$out"`.
    13:
      - - |-
          issue (non-blocking): The pattern can match another database's dumps

          In a shared directory, pruning `app` also matches `app-staging-*.sql.gz`. Match the date explicitly, for example `"$db-????-??-??.sql.gz"`.
        - |-
          issue (non-blocking): The pattern can match other databases

          In a shared directory, pruning `app` also deletes the dumps of `app-staging`. Match the date exactly, as in `"$db-????-??-??.sql.gz"`.
      - - |-
          issue (blocking): Retention is measured in minutes

          `-mmin` counts minutes, but the policy is 14 days. Use `-mtime`, or give `-mmin` a threshold of `14 * 24 * 60`.
        - |-
          issue (blocking): Retention is measured in minutes

          `-mmin` counts minutes, but dumps should be kept for 14 days. Use `-mtime`.
        - |-
          issue (blocking): Retention is measured in minutes

          Even with the sign fixed, every earlier night's backup would be deleted, because `-mmin` counts minutes. Use `-mmin +20160` for 14 days.
      - - |-
          issue (blocking): Pruning deletes the newest dumps

          `-14` matches files younger than the threshold, including the dump just written, while old ones stay forever. The age test needs `+` to select older files.
        - |-
          issue (blocking): Pruning deletes the newest dumps

          `-14` means less than 14 units old, so the dump just written is deleted and old ones remain. Use a `+` threshold to match older files.
        - |-
          issue (blocking): Pruning deletes the backup just made

          The negative age selects recent files, so each new dump is removed while old ones stay. Use `+` to select files older than the threshold.
- code: |
    #!/bin/bash
    # Waits for the service to answer its health check without an HTTP error.
    # Tries 30 times, 2 seconds apart, with a 5 second limit on each try.
    # Exits 1 if the service never becomes healthy.
    url=${1:?health URL}
    tries=0

    while [[ $tries < 30 ]]; do
      if curl -s --max-time 5000 -o /dev/null "$url"; then
        echo "healthy after $tries retries"
        exit 0
      fi
      tries=$tries+1; sleep 2m
    done

    echo "service did not become healthy" >&2
  lines:
    8:
      - - |-
          issue (blocking): The loop compares strings

          Inside `[[ ]]`, `<` is lexicographic, so even a numeric counter would stop at 4. Use `(( tries < 30 ))`.
        - |-
          issue (blocking): The retry count is compared as a string

          `<` inside `[[ ]]` is lexicographic, so a numeric counter would stop at 4 because "4" sorts after "30". Use `(( tries < 30 ))`.
        - |-
          issue (blocking): The retry limit is compared as a string

          With a working counter the script gives up after four tries, because `"4"` sorts after `"30"`. Use `(( tries < 30 ))`.
    9:
      - - |-
          issue (blocking): HTTP errors count as healthy

          Without `--fail`, curl exits 0 on a 404, 500 or 503 response. Add `-f`.
        - |-
          issue (blocking): HTTP errors count as healthy

          Without `--fail`, curl exits 0 on a 500 or 503 response. Add `-f`.
        - |-
          issue (blocking): HTTP errors count as healthy

          A service returning 500 or 503 passes the check, so a broken deploy goes ahead. Add `--fail` to curl.
      - - |-
          issue (blocking): The timeout is 5,000 seconds

          `--max-time` takes seconds, so one hung request can block for about 83 minutes. Use `--max-time 5`.
        - |-
          issue (blocking): The timeout is 5,000 seconds

          `--max-time` takes seconds, so one hung attempt can block for 83 minutes. Use `--max-time 5`.
        - |-
          issue (blocking): The timeout is 5,000 seconds

          One hung request can stall the deploy for 83 minutes. `--max-time` is in seconds, so use 5.
    13:
      - - |-
          issue (blocking): The counter is concatenated rather than incremented

          `tries` becomes `0+1`, `0+1+1` and so on, which always sorts before `30`, so the loop never gives up. Use `tries=$((tries + 1))`.
        - |-
          issue (blocking): The counter is concatenated instead of incremented

          `tries` becomes `0+1`, then `0+1+1`, which always sorts before "30", so the loop never gives up. Use `tries=$((tries + 1))`.
        - |-
          issue (blocking): The counter is concatenated, not incremented

          The script waits forever on a dead service, because `tries` becomes `0+1+1...`, which always sorts before `30`. Use `tries=$((tries + 1))`.
      - - |-
          issue (blocking): Retries are two minutes apart

          The documented interval is two seconds. Use `sleep 2`.
        - |-
          issue (blocking): Retries are two minutes apart

          `sleep 2m` waits 120 seconds rather than the documented 2. Use `sleep 2`.
        - |-
          issue (blocking): Retries are two minutes apart

          A wait meant to last about a minute can take an hour. Use `sleep 2`.
    16:
      - - |-
          issue (blocking): The failure path exits 0

          The script ends with the status of `echo`, so callers carry on with an unhealthy service. Add `exit 1`.
        - |-
          issue (blocking): The script exits 0 on failure

          The final `echo` succeeds, so callers treat an unhealthy service as ready. Add `exit 1` after it.
        - |-
          issue (blocking): Failure exits with status 0

          Callers proceed as though the service were healthy, because the script ends with a successful `echo`. Add `exit 1`.
- code: |
    #!/bin/bash
    # Tags the next patch release (v1.4.9 -> v1.4.10) and pushes only that tag.
    # Refuses to run with staged or unstaged changes.
    set -euo pipefail

    if ! git diff --quiet; then
      echo "working tree has changes" >&2
      exit 1
    fi

    latest=$(git tag -l 'v*' | sort | head -n 1)
    IFS=. read -r major minor patch <<< "${latest#v}"
    next="$major.$minor.$((minor + 1))"
    git tag -a "$next" -m "Release $next"
    git push origin --tags
  lines:
    6:
      - - |-
          issue (blocking): Staged changes are not detected

          `git diff --quiet` only compares the working tree with the index. Also check `git diff --cached --quiet`.
        - |-
          issue (blocking): Staged changes are not detected

          `git diff --quiet` only compares the working tree with the index. Also check `git diff --cached --quiet`.
        - |-
          issue (blocking): Staged changes pass the guard

          A release can be tagged without changes the operator has staged but not committed, because plain `git diff` ignores them. Also check `git diff --cached --quiet`.
    11:
      - - |-
          issue (blocking): `head` selects the lowest tag

          The list is ascending, so this picks the earliest version rather than the latest. Use `tail -n 1`.
        - |-
          issue (blocking): The first tag is chosen instead of the latest

          An ascending sort followed by `head -n 1` picks the lowest tag. Take the last entry with `tail -n 1`.
        - |-
          issue (blocking): The first tag is picked instead of the latest

          The new version is based on an old release, because `head` takes the lowest entry of an ascending sort. Take the highest entry.
      - - |-
          issue (blocking): Tags are sorted as text

          Plain `sort` puts `v1.4.10` before `v1.4.9`. Use `sort -V` or Git's version sort.
        - |-
          issue (blocking): Tags are sorted as text

          Plain `sort` places `v1.4.10` before `v1.4.9`. Use `sort -V` or Git's `--sort=v:refname`.
        - |-
          issue (blocking): Versions are sorted as text

          `v1.4.9` sorts after `v1.4.10`, so even taking the last entry would try to recreate an existing release. Use `sort -V | tail -n 1`.
    13:
      - - |-
          issue (blocking): The patch number is computed from `minor`

          1.4.9 becomes 1.4.5 instead of 1.4.10. Use `$((patch + 1))`.
        - |-
          issue (blocking): The patch number is derived from `minor`

          For `v1.4.9` this produces patch 5 instead of 10. Use `$((patch + 1))`.
        - |-
          issue (blocking): The patch number is derived from the minor version

          `v1.4.9` is followed by `1.4.5`, so versions go backwards or collide. Use `$((patch + 1))`.
      - - |-
          issue (blocking): The new tag has no `v` prefix

          The prefix is stripped on line 12 and never restored, so the next run's `v*` lookup misses this release. Start `next` with `v`.
        - |-
          issue (blocking): The new tag lacks the `v` prefix

          The prefix is stripped on line 12 and never restored, so the tag breaks the naming scheme and the next run's `v*` lookup misses it. Start `next` with `v`.
        - |-
          issue (blocking): The new tag lacks the `v` prefix

          The next run, and any release automation matching `v*`, will not see this tag. Use `next="v$major.$minor.$((patch + 1))"`.
    15:
      - - |-
          issue (blocking): Every local tag is pushed

          `--tags` also publishes unrelated or private tags. Use `git push origin "refs/tags/$next"`.
        - |-
          issue (blocking): Every local tag is pushed

          `--tags` also publishes unrelated local tags, although only the new one should go out. Use `git push origin "refs/tags/$next"`.
        - |-
          issue (blocking): Every local tag is pushed

          Private or experimental tags get published and may trigger unintended releases. Use `git push origin "refs/tags/$next"`.
- code: |
    from datetime import datetime, timedelta, timezone

    import jwt
    from flask import Blueprint, current_app, jsonify, request

    from .models import User

    bp = Blueprint("auth", __name__)


    @bp.post("/login")
    def login():
        """Issue a 15-minute token in an HTTPS-only cookie that scripts cannot read."""
        body = request.get_json()
        user = User.query.filter_by(email=body["email"]).first()
        if not user.check_password(body["password"]):
            return jsonify(error="invalid credentials"), 401
        expires = datetime.now(timezone.utc) + timedelta(hours=15)
        token = jwt.encode({"sub": str(user.id), "exp": expires, "pw": body["password"]}, "changeme", "HS256")
        current_app.logger.info("login for user %s", user.id)
        resp = jsonify(ok=True)
        resp.set_cookie("auth", token, secure=False, httponly=False, samesite="Lax")
        return resp
  lines:
    16:
      - - '`first()` returns `None` for an unknown email, so this raises `AttributeError` and returns a 500, which also reveals which accounts exist. Use `if user is None or not user.check_password(...)`.'
        - '`first()` returns `None` for an unknown email, so this raises `AttributeError` and returns a 500, which also reveals which accounts exist. Use `if user is None or not user.check_password(...)`.'
        - Anyone who mistypes their email gets a 500 instead of a 401, because `.first()` returns `None`. The different response also reveals which addresses have accounts. Check `user is None or not user.check_password(...)`.
    18:
      - - The token lasts 15 hours rather than the documented 15 minutes, leaving a stolen token usable far longer. Use `timedelta(minutes=15)`.
        - The token lasts 15 hours instead of the documented 15 minutes, so a stolen one stays usable far longer. Use `timedelta(minutes=15)`.
        - A stolen token stays usable for 15 hours instead of the documented 15 minutes. Use `timedelta(minutes=15)`.
    19:
      - - The signing key is hard-coded as `"changeme"`, so anyone can forge a token for any user. Load a strong random key from configuration and fail at startup if it is missing.
        - The signing key is hard-coded as `"changeme"`, so anyone who guesses it or reads the source can forge a token for any user. Load a strong random secret from configuration.
        - Anyone can forge a token for any account, because the signing key is the guessable literal `"changeme"`. Load a strong random key from configuration and refuse to start without one.
      - - The user's plaintext password is in the JWT payload. JWTs are signed, not encrypted, so anyone who sees the token can read it. Remove the `pw` claim.
        - The user's plaintext password is included in the JWT. The payload is signed but not encrypted, so anyone who sees the token can read it. Remove the `pw` claim.
        - Anyone who sees the cookie can read the user's plaintext password, since a JWT payload is only encoded, not encrypted. Remove the `pw` claim.
    22:
      - - '`secure=False` lets the browser send the auth cookie over plain HTTP, where it can be intercepted. Set `secure=True` to make it HTTPS-only as documented.'
        - '`secure=False` lets the browser send the auth cookie over plain HTTP, where it can be intercepted. Set `secure=True` to make it HTTPS-only as documented.'
        - The browser will send the token over plain HTTP, where someone on the network can take over the session. Set `secure=True`.
      - - '`httponly=False` lets scripts read the token, so any XSS can steal it. Set `httponly=True`.'
        - '`httponly=False` exposes the token to JavaScript, so any XSS can steal it. Set `httponly=True`.'
        - Any script on the page, including an XSS payload, can steal the token through `document.cookie`. Set `httponly=True`.
- code: |
    import pandas as pd
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.metrics import roc_auc_score
    from sklearn.model_selection import train_test_split


    def train_churn(path):
        """Fit on 80% of customers and return (model, holdout AUC).

        Results are identical from run to run.
        """
        df = pd.read_parquet(path)
        y = df["churned"]
        X = df.drop(columns=["customer_id"]).select_dtypes("number")
        X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.8, random_state=None)
        model = RandomForestClassifier(n_estimators=300, random_state=7)
        model.fit(X_train, y_train)
        auc = roc_auc_score(y_train, model.predict(X_train))
        return model, auc
  lines:
    14:
      - - '`churned` is not dropped, so a numeric label stays in the features. The model will just read the answer and be useless on real customers. Drop both `customer_id` and `churned`.'
        - '`churned` isn''t dropped from the features. If it is stored as 0/1 it survives `select_dtypes`, so the model simply reads the answer and the score is meaningless. Drop both `customer_id` and `churned`.'
        - 'The model will score almost perfectly and be useless on real customers: a numeric `churned` column stays in `X`, so it learns from the answer. Drop `churned` along with `customer_id`.'
    15:
      - - '`test_size=0.8` trains on only 20% of customers, the reverse of the documented split. Use `test_size=0.2`.'
        - '`test_size=0.8` holds out 80% and trains on only 20%, the reverse of the docstring. Use `test_size=0.2`.'
        - The model is fitted on only 20% of customers instead of 80%, which makes its predictions weaker. Use `test_size=0.2`.
      - - '`random_state=None` gives a different split on each run, so results are not reproducible even though the forest is seeded. Pass a fixed seed such as `random_state=7`.'
        - '`random_state=None` gives a different split each run, so results aren''t reproducible even though the forest is seeded. Pass a fixed seed.'
        - Each run produces a different model and AUC, despite the promise of identical results. Give the split a fixed `random_state`; seeding the forest alone is not enough.
    18:
      - - The AUC is computed on the training data, so it is heavily inflated and is not the holdout score promised. Evaluate on `X_test` and `y_test`.
        - The AUC is measured on the training data, so it is heavily inflated and isn't the promised holdout score. Evaluate on `X_test` and `y_test`.
        - The reported "holdout" AUC will be close to 1.0 however poorly the model generalises, because it is measured on the training rows. Score against `X_test` and `y_test`.
      - - ROC AUC needs scores to rank, but `predict` returns hard labels, reducing the curve to one threshold. Use `model.predict_proba(...)[:, 1]`.
        - '`predict` returns hard labels, which reduces the ROC curve to a single threshold and misstates the AUC. Use `model.predict_proba(...)[:, 1]`.'
        - The AUC misstates how well the model ranks customers, because `predict` returns hard labels and reduces the ROC curve to one threshold. Pass the positive-class probabilities from `predict_proba(...)[:, 1]`.
- code: |
    import calendar
    from decimal import Decimal


    def charge_upgrade(gateway, sub, new_plan, today):
        """Charge the price difference for the rest of the month, today included.

        Plan prices are Decimal dollars; the gateway takes integer cents.
        """
        days_in_month = calendar.monthrange(today.year, today.month)[1]
        fraction = Decimal(days_in_month - today.day) / 30
        amount = (new_plan.price - sub.plan.price) * fraction
        try:
            gateway.charge(sub.customer_id, amount=int(amount), idempotency_key=str(sub.customer_id))
        except Exception:
            pass
        sub.plan = new_plan
        sub.save()
        return days_in_month, amount
  lines:
    11:
      - - Today is left out of the remaining days, so every upgrade is a day short and one on the last day is free. Use `days_in_month - today.day + 1`.
        - The remaining days exclude today, although the docstring includes it. An upgrade on the last day of the month costs nothing. Use `days_in_month - today.day + 1`.
        - Every upgrade is billed one day short, and an upgrade on the last day of the month is free. Today is meant to be included, so use `days_in_month - today.day + 1`.
      - - The fixed divisor of 30 misprices months with 28, 29 or 31 days. Divide by `days_in_month`.
        - Dividing by a fixed 30 overcharges in 31-day months and undercharges in February. Divide by `days_in_month`.
        - Customers are overcharged in 31-day months and undercharged in February because the divisor is fixed at 30. Divide by `days_in_month`.
    14:
      - - The idempotency key is the same for all of a customer's upgrades, so the gateway can treat a later one as a duplicate and skip or reject the charge. Use a key unique to this upgrade and stable across its retries, such as an upgrade request ID.
        - The idempotency key is the same for every charge to this customer, so a later upgrade can be treated as a duplicate and go uncharged. Use a key unique to this upgrade and stable across its retries, such as an upgrade request ID.
        - A customer's next upgrade will be treated as a duplicate or rejected for as long as the gateway remembers the key, since all their charges share it. Use a key unique to this upgrade and stable across its retries, such as a persisted plan-change ID.
      - - '`amount` is in dollars but the gateway takes cents, so $12.50 is charged as 12 cents. Convert and round: `int((amount * 100).quantize(Decimal("1"), rounding=ROUND_HALF_UP))`.'
        - '`amount` is in dollars but the gateway takes cents, so $12.50 is charged as 12 cents. Convert with `int((amount * 100).quantize(Decimal("1"), rounding=ROUND_HALF_UP))`.'
        - 'Customers pay about 1% of what they owe: `amount` is in dollars and the gateway takes cents, so $12.50 becomes 12 cents. Convert with `int((amount * 100).quantize(Decimal("1"), rounding=ROUND_HALF_UP))`.'
    16:
      - - Charge failures are swallowed and the plan is upgraded anyway, so a declined card gets a free upgrade with no record of the failure. Let the error propagate and change the plan only after a successful charge.
        - Every charge failure is silently swallowed and the plan is then upgraded anyway, so a declined card gets a free upgrade. Let the error propagate, and only change the plan after a successful charge.
        - A declined card or gateway outage still gives the customer the new plan, and operators get no record of the missed payment. Let the error propagate, or log it and re-raise, so the plan is saved only after a successful charge.
- code: |
    import threading
    import time


    class Scheduler:
        def __init__(self):
            self.jobs = []

        def add(self, fn, args, every_minutes):
            self.jobs.append({"fn": fn, "args": args, "every": every_minutes, "last": 0})

        def run(self):
            """Run each due job in its own thread, polling once a second."""
            while True:
                for job in self.jobs:
                    if time.time() - job["last"] < job["every"]:
                        break
                    worker = threading.Thread(target=job["fn"](*job["args"]), deamon=True)
                    worker.start()
                    job["last"] = time.time()
                time.sleep(1)

        def next_due(self):
            return max(job["last"] + job["every"] * 60 for job in self.jobs)
  lines:
    16:
      - - The elapsed time is in seconds but `every` is in minutes, so jobs run 60 times too often. Compare against `job["every"] * 60`, as `next_due` does.
        - Elapsed seconds are compared with `every`, which is in minutes, so jobs run 60 times too often. Compare with `job["every"] * 60`, as `next_due` does.
        - Jobs run 60 times too often, because elapsed seconds are compared with an interval in minutes. Compare against `job["every"] * 60`, as `next_due` does.
    17:
      - - '`break` stops at the first job that is not due, so due jobs later in the list are delayed or starved. Use `continue`.'
        - '`break` stops at the first job that isn''t due, so due jobs later in the list are skipped. Use `continue`.'
        - One job that is not yet due blocks every job after it, so a daily job at the front holds the rest to a daily schedule. Use `continue` instead of `break`.
    18:
      - - This calls the job immediately on the scheduler thread and passes its return value as the target, so a slow or failing job blocks or kills the scheduler. Use `target=job["fn"], args=job["args"]`.
        - This calls the job immediately on the scheduler thread and passes its return value as the target, so a slow or failing job blocks or kills the scheduler. Use `target=job["fn"], args=job["args"]`.
        - A slow job stalls all the others and a failing one kills the scheduler, because the function is called here and only its return value goes to the thread. Pass `target=job["fn"], args=job["args"]`.
      - - '`deamon` is a typo, so `Thread` raises `TypeError` on the first due job and the scheduler stops. Use `daemon=True`.'
        - '`deamon` is misspelled, so `Thread` raises `TypeError` as soon as a job is due. Use `daemon=True`.'
        - The scheduler crashes with `TypeError` on the first due job, since `Thread` has no `deamon` argument. Spell it `daemon=True`.
    24:
      - - With no jobs registered this raises `ValueError` on an empty sequence. Pass `default=None` or handle the empty case explicitly.
        - With no jobs registered, this raises `ValueError` on the empty sequence. Pass `default=None` or handle that case explicitly.
        - Calling `next_due()` before any job is added raises `ValueError` on the empty sequence. Pass `default=None` and document that result.
      - - '`max` returns the job due last, not the one due next. Use `min`.'
        - '`max` returns the latest due time rather than the next one. Use `min`.'
        - Callers are told the latest due time, so anything waiting on it will miss earlier jobs. Use `min` instead of `max`.
- code: |
    import csv
    import sqlite3


    def load_orders(csv_path, db_path):
        """Load a UTF-8 export (header: id,customer,total) and return the rows inserted.

        Totals look like 19.99.
        """
        conn = sqlite3.connect(db_path)
        reader = csv.DictReader(open(csv_path, encoding="ascii", newline=""))
        next(reader)
        count = 0
        for row in reader:
            conn.execute(f"INSERT INTO orders VALUES ({int(row['id'])}, '{row['customer']}', {int(row['total'])})")
            count += 1
        conn.close()
        return count
  lines:
    11:
      - - The export is UTF-8 but is opened as ASCII, so a name such as `José` raises `UnicodeDecodeError`. Use `encoding="utf-8"`.
        - The export is UTF-8 but is opened as ASCII, so a name like `José` raises `UnicodeDecodeError`. Use `encoding="utf-8"`.
        - A valid export containing a name such as "José" aborts with `UnicodeDecodeError`. Open it with `encoding="utf-8"`, or `utf-8-sig` if exports can have a BOM.
      - - The CSV file is never explicitly closed, so the handle stays open until garbage collection, including after an error. Open it in a `with` block.
        - The file is never explicitly closed, so its handle can stay open, particularly when a row raises. Use `with open(...) as f:` around the read loop.
    12:
      - - '`DictReader` already consumes the header, so this drops the first order (and raises `StopIteration` for a header-only file). Remove the line.'
        - '`DictReader` already consumes the header, so this discards the first order, and raises `StopIteration` on a header-only file. Remove this line.'
        - The first order in every file is silently lost, and a header-only file raises `StopIteration`. `DictReader` already consumes the header, so remove `next(reader)`.
    15:
      - - Interpolating `customer` into the SQL allows injection and breaks on names like `O'Brien`. Use `VALUES (?, ?, ?)` with bound parameters.
        - '`customer` is interpolated into the SQL, which allows injection and fails on names like `O''Brien`. Use `VALUES (?, ?, ?)` with bound parameters.'
        - A customer named O'Brien breaks the import, and a crafted name can inject SQL into the insert. Use `VALUES (?, ?, ?)` and pass the values as parameters.
      - - '`int("19.99")` raises `ValueError`, so totals in the documented format cannot be loaded. Parse with `Decimal` and store it in the form the column expects, such as integer cents.'
        - '`int("19.99")` raises `ValueError`, so totals in the documented format can''t be loaded. Parse with `Decimal` and convert to the column''s representation, such as integer cents.'
        - Ordinary totals abort the import because `int("19.99")` raises `ValueError`. Parse with `Decimal` and store the exact amount in the column's unit, for example `int(Decimal(row["total"]) * 100)` for cents.
    17:
      - - The connection is closed without committing, so all inserts are rolled back while the function reports them as inserted. Call `conn.commit()` first, or wrap the loop in `with conn:`.
        - The connection is closed without a commit, so all the inserts are rolled back while the function reports them as inserted. Call `conn.commit()` first, or wrap the loop in `with conn:`.
        - 'No orders are saved even though the function returns a positive count: closing the connection discards the uncommitted transaction. Call `conn.commit()` before closing.'
- code: |
    class CommentsController < ApplicationController
      before_action :authenticate_user!

      # Newest first, 25 per page. Pages start at 1.
      def index
        page = [params[:page].to_i, 1].max
        comments = Comment.order(created_at: :asc).offset(page * 25).limit(25)
        render json: comments.map { |c| { id: c.id, body: c.body, author: c.user.name } }
      end

      # Authors may edit the body of their own comments.
      def update
        Comment.find(params[:id]).update(params.require(:comment).permit!)
        head :no_content
      end
    end
  lines:
    7:
      - - 'This sorts oldest first. Use `created_at: :desc`.'
        - '`:asc` returns oldest first. Use `:desc`.'
        - 'Readers get the oldest comments first instead of the newest. Use `created_at: :desc`.'
      - - Page 1 skips the first 25 comments. Use `(page - 1) * 25`.
        - Page 1 skips the first 25 comments. Use `(page - 1) * 25`.
        - The first 25 comments are unreachable because page 1 skips them. Use `offset((page - 1) * 25)`.
    8:
      - - '`c.user` causes an N+1 query. Add `includes(:user)`.'
        - '`c.user` runs a query per comment (N+1). Add `includes(:user)`.'
        - Each page makes up to 25 extra queries to load authors. Add `includes(:user)`.
    13:
      - - The result of `update` is ignored, so validation failures return 204. Return 422 on failure.
        - The result of `update` is ignored, so validation failures still return 204. Return 422 on failure.
      - - '`permit!` allows changing any attribute, including `user_id`. Use `permit(:body)`.'
        - '`permit!` allows changing any attribute, including `user_id`. Use `permit(:body)`.'
        - Clients can overwrite any attribute, including `user_id` to impersonate another author. Replace `permit!` with `permit(:body)`.
      - - Any signed-in user can edit anyone's comment. Use `current_user.comments.find`.
        - Any signed-in user can edit anyone's comment. Look it up through `current_user.comments`.
        - Any signed-in user can edit anyone else's comment. Look it up with `current_user.comments.find(params[:id])`.
- code: |
    -- PostgreSQL. Revenue in dollars (to the cent) per customer for all of March 2024.
    -- Customers with no paid orders appear with zeros. Highest revenue first.
    -- orders.created_at is a timestamp; order_items.line_total_cents is an integer.
    CREATE OR REPLACE VIEW march_revenue AS
    SELECT
        c.id,
        c.name,
        COUNT(DISTINCT o.id) AS order_count,
        SUM(i.line_total_cents) / 100 AS revenue_dollars
    FROM customers c
    LEFT JOIN orders o ON o.customer_id = c.id
    LEFT JOIN order_items i ON i.order_id = o.id
    WHERE o.created_at > '2024-03-01' AND o.created_at <= '2024-03-31' AND o.status = 'paid'
    GROUP BY c.id, c.name
    ORDER BY revenue_dollars;
  lines:
    9:
      - - Integer division drops the cents. Divide by `100.0` and round to two places.
        - Integer division drops the cents. Divide by `100.0` and round to two places.
        - Revenue loses its cents to integer division, so 1999 cents shows as $19. Divide by `100.0` and round to two places.
      - - '`SUM` returns NULL rather than zero when there are no items. Wrap it in `COALESCE(..., 0)`.'
        - '`SUM` gives NULL rather than zero for customers with no items. Wrap it in `COALESCE(..., 0)`.'
        - Customers with no matching items show NULL revenue instead of zero. Wrap the sum in `COALESCE(..., 0)`.
    13:
      - - '`<= ''2024-03-31''` excludes everything after the start of March 31. Use `< ''2024-04-01''`.'
        - '`<= ''2024-03-31''` stops at midnight, missing nearly all of March 31. Use `< ''2024-04-01''`.'
        - Nearly all of March 31's revenue is missing because the cutoff is midnight at the start of that day. Use `< '2024-04-01'`.
      - - '`>` excludes orders at exactly midnight on March 1. Use `>=`.'
        - '`>` excludes orders placed exactly at midnight on March 1. Use `>=`.'
        - Orders placed exactly at midnight on March 1 are left out. Use `>= '2024-03-01'`.
      - - Filtering `o` in `WHERE` removes customers with no paid orders. Move these conditions into the join's `ON`.
        - Filtering `o` in `WHERE` drops customers with no paid orders. Move these conditions into the `LEFT JOIN ... ON`.
        - Customers with no paid March orders disappear because this `WHERE` discards unmatched rows. Move the order filters into the orders `LEFT JOIN ... ON` clause.
    15:
      - - This puts the lowest revenue first. Add `DESC`.
        - This sorts lowest revenue first. Add `DESC`.
        - The report lists the lowest revenue first. Use `ORDER BY revenue_dollars DESC`.
- code: |
    <?php
    require __DIR__ . '/bootstrap.php';

    // Saves a profile picture: PNG or JPEG only, 2 MB at most.
    $user = require_login();
    verify_csrf_token();
    $file = $_FILES['avatar'] ?? null;

    if ($file === null || $file['error'] !== UPLOAD_ERR_OK) {
        http_response_code(400);
        exit('Upload failed');
    }
    if ($file['size'] > 2 * 1024 || !in_array($file['type'], ['image/png', 'image/jpeg'], true)) {
        http_response_code(422);
        exit('Unsupported picture');
    }

    move_uploaded_file($file['tmp_name'], __DIR__ . '/public/avatars/' . $file['name']);
    $stmt = $pdo->prepare('UPDATE users SET avatar = ? WHERE id = ?');
    $stmt->execute([$user->id, $file['name']]);
    echo '<p>Saved ' . $file['name'] . '</p>';
  lines:
    13:
      - - '`$file[''type'']` is client-controlled, so any file can pass as an image. Check the contents with `finfo`.'
        - '`$file[''type'']` is client-supplied and easily spoofed. Check the contents with `finfo`.'
        - Users can upload any content, including PHP, by claiming an image MIME type. Check the actual bytes with `finfo` instead of trusting `$file['type']`.
      - - The limit is 2 KB, not 2 MB. Use `2 * 1024 * 1024`.
        - '`2 * 1024` is 2 KB, not 2 MB. Use `2 * 1024 * 1024`.'
        - Almost every real picture is rejected because the limit is 2 KB. Use `2 * 1024 * 1024`.
    18:
      - - Using the client's filename in a public directory allows uploading `.php` files or overwriting others' avatars. Generate a unique name with a safe extension.
        - Keeping the client's filename lets users place a `.php` file in the public directory or overwrite others' avatars. Generate a unique name with a safe extension.
        - An uploader can overwrite someone else's avatar or place an executable `.php` file in the public directory by choosing the filename. Generate a unique name with a server-chosen image extension.
      - - A failed move is ignored and still reported as saved. Check the return value before updating the database.
        - A failed move is ignored, so the script still reports success. Check the return value before updating the database.
        - Users see "Saved" even when the file could not be stored. Check the result of `move_uploaded_file` and fail before updating the database.
    20:
      - - The parameters are swapped, so the intended user is not updated. Pass the filename first, then the ID.
        - The parameters are reversed, so the filename is used as the user ID. Pass the avatar first and `$user->id` second.
        - The user's avatar is never set, and a name like `7.png` can update user 7 on MySQL, because the parameters are swapped. Pass the filename first and `$user->id` second.
    21:
      - - Echoing the raw filename allows XSS. Escape it with `htmlspecialchars`.
        - The filename is echoed unescaped, allowing XSS. Use `htmlspecialchars`.
        - A filename containing HTML can run script in the uploader's session. Escape it with `htmlspecialchars`.
- code: |
    import time

    import requests


    def fetch_tracking(base_url, parcel_id, api_key):
        """Return tracking JSON. Try 5 times on 5xx, waiting 1, 2, 4, 8 seconds.

        Each request times out after 3 seconds. Raises if all attempts fail.
        """
        url = f"{base_url}/parcels/{int(parcel_id)}"
        headers = {"Authorization": f"Bearer {api_key}"}
        for attempt in range(5):
            resp = requests.get(url, headers=headers, timeout=3000, verify=False)
            if resp.status_code < 500:
                resp.raise_for_status()
                return resp.json()
            print(f"retrying {url} with {headers}")
            if attempt < 4:
                time.sleep((2 ^ attempt) / 1000)
        return None
  lines:
    14:
      - - '`timeout` is in seconds, so 3000 is 50 minutes. Use `timeout=3`.'
        - '`timeout` is in seconds, so 3000 is 50 minutes. Use `3`.'
        - A stalled server can hang the caller for 50 minutes because `timeout` is in seconds. Use `timeout=3`.
      - - '`verify=False` disables certificate checks and exposes the API key to interception. Remove it.'
        - '`verify=False` disables certificate checks, exposing the API key to interception. Remove it.'
        - Anyone intercepting the connection can steal the API key or forge tracking data. Remove `verify=False`.
    18:
      - - This prints the bearer API key. Leave `headers` out of the message.
        - Printing `headers` leaks the API key into logs. Leave them out.
        - Every 5xx response leaks the API key into the logs. Log the URL, status and attempt instead of `headers`.
    20:
      - - '`time.sleep` takes seconds, so these waits last only milliseconds. Remove `/ 1000`.'
        - '`time.sleep` takes seconds, so `/ 1000` makes the waits milliseconds long. Remove the division.'
        - Retries hit the failing service within milliseconds because `sleep` takes seconds. Remove `/ 1000`.
      - - '`^` is XOR, not exponentiation. Use `2 ** attempt`.'
        - '`^` is XOR, giving 2, 3, 0, 1. Use `2 ** attempt`.'
        - Retry delays go 2, 3, 0, 1 instead of doubling, because `^` is XOR. Use `2 ** attempt`.
    21:
      - - This returns `None` when all attempts fail. Raise, as documented.
        - This returns `None` when all attempts fail, but the docstring promises an exception. Raise the last error.
        - Callers get `None` instead of the promised exception when every attempt fails, hiding the outage. Call `resp.raise_for_status()` here.
- code: |
    """Add a required currency column to the populated invoices table.

    Existing invoices become USD. Values are three-letter ISO codes, and many
    invoices share a currency.
    """
    import sqlalchemy as sa
    from alembic import op

    revision = "8c41d2f07ab3"
    down_revision = "5be90a17c6d4"


    def upgrade():
        op.add_column("invoices", sa.Column("currency", sa.String(2), nullable=False))
        op.execute("UPDATE invoices SET currency = 'EUR' WHERE currency = NULL")
        op.create_index("ix_invoices_currency", "invoices", ["currency"], unique=True)


    def downgrade():
        op.drop_index("ix_invoices_currency", table_name="invoices")
        op.drop_column("invoice", "currency")
  lines:
    14:
      - - '`String(2)` cannot hold three-letter codes. Use `String(3)`.'
        - '`String(2)` can''t hold three-letter codes. Use `String(3)`.'
        - Three-letter codes such as `USD` will be rejected or truncated. Use `sa.String(3)`.
      - - Adding a NOT NULL column without a default fails on a populated table. Add it as nullable, backfill, then make it required.
        - Adding a NOT NULL column with no default fails on a populated table. Add it as nullable, backfill, then set NOT NULL.
        - The migration fails on the populated table because existing rows have no value for this NOT NULL column. Add it as nullable, backfill, then set `nullable=False`.
    15:
      - - '`= NULL` never matches, so nothing is backfilled. Use `IS NULL`.'
        - '`= NULL` never matches, so nothing is backfilled. Use `IS NULL`.'
        - No invoices get backfilled because `= NULL` never matches. Use `IS NULL`.
      - - Existing invoices should become `'USD'`, not `'EUR'`.
        - Existing invoices should become `'USD'`, not `'EUR'`.
        - Existing invoices would be labelled as euros when they should be dollars. Backfill with `'USD'`.
    16:
      - - A unique index prevents invoices from sharing a currency. Remove `unique=True`.
        - Many invoices share a currency, so a unique index will fail. Remove `unique=True`.
        - Index creation fails as soon as two invoices share a currency. Remove `unique=True`.
    21:
      - - The table is `invoices`, not `invoice`, so the downgrade fails.
        - The table is `invoices`, not `invoice`, so the downgrade fails.
        - Rollback fails because it targets the wrong table, `invoice`. Use `"invoices"`.
- code: |
    import pytest

    from shop.cart import Cart

    cart = Cart()


    def test_ten_percent_coupon():
        cart.add("mug", price=20.00, qty=2)
        cart.apply_coupon(percent=10)
        assert (cart.total() == 38.00, "40.00 less ten percent")


    def test_new_cart_is_empty():
        assert cart.item_count() == 0


    def test_negative_quantity_raises_value_error():
        with pytest.raises(Exception):
            Cart().add("mug", prcie=20.00, qty=1)
  lines:
    5:
      - - |-
          **Medium: Tests share one mutable cart**

          The coupon test adds items to this cart, so `test_new_cart_is_empty` fails when it runs afterwards. Create a fresh `Cart()` in each test or use a fixture.
        - |-
          **Major: Tests share one mutable cart**

          The coupon test adds items to this cart, so `test_new_cart_is_empty` fails when run after it. Give each test a fresh `Cart` through a fixture.
        - |-
          **Medium: Tests share one cart**

          `test_new_cart_is_empty` fails in a full run but passes alone, because the coupon test leaves two mugs in this module-level cart. Give each test a fresh `Cart()`, directly or through a fixture.
    11:
      - - |-
          **Medium: Wrong expected total**

          40.00 less ten percent is 36.00, not 38.00.

          ```suggestion
              assert cart.total() == 36.00, "40.00 less ten percent"
          ```
        - |-
          **Major: Expected total is wrong**

          40.00 less ten percent is 36.00, not 38.00.

          ```suggestion
              assert cart.total() == 36.00, "40.00 less ten percent"
          ```
        - |-
          **Medium: Wrong expected total**

          Once the assertion works, it will reject a correct cart and accept one that overcharges: 40.00 less ten percent is 36.00, not 38.00. Expect 36.00.

          ```suggestion
              assert cart.total() == pytest.approx(36.00), "40.00 less ten percent"
          ```
      - - |-
          **High: The assertion always passes**

          The parentheses make a non-empty tuple, which is always truthy, so the total is never checked.

          ```suggestion
              assert cart.total() == 38.00, "40.00 less ten percent"
          ```
        - |-
          **Major: Assertion always passes**

          The parentheses create a non-empty tuple, which is always truthy, so the total is never checked.

          ```suggestion
              assert cart.total() == 38.00, "40.00 less ten percent"
          ```
        - |-
          **High: Assertion can never fail**

          A broken coupon calculation will pass CI, because the parentheses make a non-empty tuple, which is always truthy. Remove them so the comparison is what gets asserted.
    19:
      - - |-
          **Medium: Expected exception is too broad**

          Any error satisfies `Exception`, so this does not verify that `ValueError` is raised.

          ```suggestion
              with pytest.raises(ValueError):
          ```
        - |-
          **Major: Expected exception is too broad**

          `Exception` lets any unrelated error pass this test, which is meant to check for `ValueError`.

          ```suggestion
              with pytest.raises(ValueError):
          ```
        - |-
          **Medium: Any exception satisfies the test**

          Unrelated crashes are reported as working validation; today the test passes on the `TypeError` from the next line. Expect the `ValueError` the test name promises.

          ```suggestion
              with pytest.raises(ValueError):
          ```
    20:
      - - |-
          **High: The quantity is not negative**

          `qty=1` is valid, so the case named by the test is never exercised. Pass `qty=-1`.

          ```suggestion
                  Cart().add("mug", price=20.00, qty=-1)
          ```
        - |-
          **Major: Quantity is not negative**

          `qty=1` is valid, so the negative-quantity case is never exercised.

          ```suggestion
                  Cart().add("mug", prcie=20.00, qty=-1)
          ```
        - |-
          **Medium: The quantity is not negative**

          A regression that accepts negative quantities would go unnoticed, because `qty=1` is valid input. Pass a negative value.

          ```suggestion
                  Cart().add("mug", price=20.00, qty=-1)
          ```
      - - |-
          **High: Misspelled keyword argument**

          `prcie` raises `TypeError` before any quantity validation runs, so the test passes for the wrong reason.

          ```suggestion
                  Cart().add("mug", price=20.00, qty=1)
          ```
        - |-
          **Major: Misspelled keyword argument**

          `prcie` raises `TypeError` before any quantity validation runs, so the test passes for the wrong reason.

          ```suggestion
                  Cart().add("mug", price=20.00, qty=1)
          ```
        - |-
          **Medium: Misspelled keyword argument**

          Quantity validation is never reached, since `prcie=` raises `TypeError` before the body of `add` runs. Rename it to `price=`.
- code: |
    class TrialReminderJob
      include Sidekiq::Job
      sidekiq_options retry: 5

      # Runs hourly. Sends one email to each opted-in account whose trial
      # ends within the next three days.
      def perform
        accounts = Account.where(email_opt_in: true, reminded_at: nil)
        accounts.where("trial_ends_at < ?", 3.hours.from_now).find_each do |account|
          days_left = (Time.current - account.trial_ends_at).to_i / 3600
          TrialMailer.reminder(account, days_left).deliver_now
          account.reminded_at = Time.current
        rescue Exception => e
          Rails.logger.error("reminder failed for #{account.id}: #{e.message}")
        end
      end
    end
  lines:
    9:
      - - |-
          **High: The window is three hours instead of three days**

          Accounts are not reminded until their trial is almost over.

          ```suggestion
              accounts.where("trial_ends_at < ?", 3.days.from_now).find_each do |account|
          ```
        - |-
          **Major: Window is three hours instead of three days**

          Accounts are only reminded just before their trial ends, not three days ahead as documented.

          ```suggestion
              accounts.where("trial_ends_at < ?", 3.days.from_now).find_each do |account|
          ```
        - |-
          **High: Window is three hours, not three days**

          Customers get at most three hours' warning before their trial ends. Use `3.days.from_now` as the upper bound.
      - - |-
          **High: Expired trials are included**

          There is no lower bound, so accounts whose trials ended long ago also get a reminder.

          ```suggestion
              accounts.where(trial_ends_at: Time.current..3.days.from_now).find_each do |account|
          ```
        - |-
          **Major: Expired trials are included**

          There is no lower bound, so accounts whose trials ended long ago also get a reminder.

          ```suggestion
              accounts.where(trial_ends_at: Time.current..3.days.from_now).find_each do |account|
          ```
        - |-
          **High: Expired trials are included**

          Accounts whose trial ended months ago will be told it is about to end, because the query has no lower bound. Restrict it to trials that end in the future.

          ```suggestion
              accounts.where(trial_ends_at: Time.current..3.days.from_now).find_each do |account|
          ```
    10:
      - - |-
          **High: Subtraction is reversed**

          For a trial ending in the future, this gives a negative `days_left`.

          ```suggestion
                days_left = (account.trial_ends_at - Time.current).to_i / 3600
          ```
        - |-
          **Major: Time remaining is negative**

          The subtraction is reversed, so any trial ending in the future gives a negative `days_left`.

          ```suggestion
                days_left = (account.trial_ends_at - Time.current).to_i / 3600
          ```
        - |-
          **Medium: Time remaining is negative**

          The email shows a negative countdown for active trials because the operands are reversed. Use `account.trial_ends_at - Time.current`.
      - - |-
          **High: `days_left` is in hours**

          Dividing seconds by 3,600 gives hours. A day is 86,400 seconds.

          ```suggestion
                days_left = (Time.current - account.trial_ends_at).to_i / 86_400
          ```
        - |-
          **Major: Hours reported as days**

          Dividing seconds by 3600 gives hours. A day is 86,400 seconds.

          ```suggestion
                days_left = (Time.current - account.trial_ends_at).to_i / 86_400
          ```
        - |-
          **Medium: Hours are reported as days**

          A customer with two days left would be told 48 days, since dividing seconds by 3600 gives hours. Divide by one day.

          ```suggestion
                days_left = ((account.trial_ends_at - Time.current) / 1.day).ceil
          ```
    12:
      - - |-
          **High: `reminded_at` is never saved**

          The assignment only changes the in-memory record, so the account is emailed again every hour.

          ```suggestion
                account.update!(reminded_at: Time.current)
          ```
        - |-
          **Critical: Reminder timestamp is never saved**

          The attribute only changes in memory, so the same accounts are emailed again every hour.

          ```suggestion
                account.update!(reminded_at: Time.current)
          ```
        - |-
          **High: The reminder is never recorded**

          Every matching customer is emailed again each hour, because `reminded_at` is only assigned in memory. Persist it.

          ```suggestion
                account.update!(reminded_at: Time.current)
          ```
    13:
      - - |-
          **Medium: Rescuing `Exception` swallows shutdown**

          This also catches `Sidekiq::Shutdown`, `SystemExit` and `NoMemoryError`, so the loop carries on when the worker must stop.

          ```suggestion
              rescue StandardError => e
          ```
        - |-
          **Major: Rescue swallows shutdown signals**

          `Exception` also catches `Sidekiq::Shutdown` and `SystemExit`, so the loop carries on when the worker is told to stop.

          ```suggestion
              rescue StandardError => e
          ```
        - |-
          **Medium: Rescue swallows shutdown**

          During a deploy the job catches `Sidekiq::Shutdown` and keeps sending, so it can overlap with its requeued copy. Fatal errors such as `NoMemoryError` are hidden too. Rescue only `StandardError`.

          ```suggestion
              rescue StandardError => e
          ```
- code: |
    import torch
    import torch.nn.functional as F


    def evaluate(model, loader, device):
        """Return per-sample mean loss and accuracy (0-100).

        The model outputs logits of shape (batch, classes).
        """
        model.train()
        total_loss, correct = 0.0, 0
        with torch.no_grad():
            for x, y in loader:
                x, y = x.to(device), y.to(device)
                logits = model(x)
                total_loss += F.cross_entropy(logits.softmax(dim=1), y, reduction="mean").item()
                correct = (logits.argmax(dim=0) == y).sum().item()
        n = len(loader.dataset)
        return total_loss / n, correct / n
  lines:
    10:
      - - |-
          **High: Evaluation runs in training mode**

          Dropout stays active and BatchNorm updates its running statistics from evaluation data, even under `no_grad`.

          ```suggestion
              model.eval()
          ```
        - |-
          **Major: Evaluation runs in training mode**

          Dropout stays active and batch norm updates its running statistics from evaluation data, skewing the metrics and altering the model.

          ```suggestion
              model.eval()
          ```
        - |-
          **High: Evaluation runs in training mode**

          Dropout makes the metrics noisy, and BatchNorm absorbs validation data into its running statistics even under `no_grad`, altering the model. Use eval mode, and restore the previous mode afterwards if training continues.

          ```suggestion
              model.eval()
          ```
    16:
      - - |-
          **High: Batch means are divided by the sample count**

          Summing batch means and dividing by `n` understates the loss by roughly the batch size. Use `reduction="sum"`.

          ```suggestion
                      total_loss += F.cross_entropy(logits.softmax(dim=1), y, reduction="sum").item()
          ```
        - |-
          **Major: Loss is averaged twice**

          Batch means are summed and then divided by the sample count, understating the loss by roughly the batch size.

          ```suggestion
                      total_loss += F.cross_entropy(logits.softmax(dim=1), y, reduction="sum").item()
          ```
        - |-
          **High: Loss is averaged twice**

          The reported loss is too small by roughly the batch size, because batch means are summed and then divided by the sample count. Accumulate the sum.

          ```suggestion
                      total_loss += F.cross_entropy(logits, y, reduction="sum").item()
          ```
      - - |-
          **High: Softmax is applied twice**

          `cross_entropy` expects raw logits and applies log-softmax itself. Passing probabilities gives the wrong loss.

          ```suggestion
                      total_loss += F.cross_entropy(logits, y, reduction="mean").item()
          ```
        - |-
          **Major: Softmax is applied twice**

          `cross_entropy` applies log-softmax itself and expects raw logits, so passing probabilities gives the wrong loss.

          ```suggestion
                      total_loss += F.cross_entropy(logits, y, reduction="mean").item()
          ```
        - |-
          **High: Softmax is applied twice**

          The loss is compressed and cannot approach zero, which misleads checkpoint selection. `cross_entropy` already applies log-softmax, so pass it the raw `logits`.
    17:
      - - |-
          **High: `argmax` runs over the batch dimension**

          `dim=0` gives one index per class rather than one prediction per sample, causing a shape error or a meaningless count.

          ```suggestion
                      correct = (logits.argmax(dim=1) == y).sum().item()
          ```
        - |-
          **Critical: argmax uses the batch dimension**

          `dim=0` returns one index per class instead of one per sample, so the comparison raises a shape error or is meaningless.

          ```suggestion
                      correct = (logits.argmax(dim=1) == y).sum().item()
          ```
        - |-
          **High: Argmax runs over the batch axis**

          Evaluation normally crashes with a shape mismatch, or gives meaningless accuracy when the shapes happen to fit. Use `dim=1` to get one predicted class per sample.
      - - |-
          **High: `correct` is overwritten for each batch**

          Only the last batch contributes to accuracy. Accumulate with `+=`.

          ```suggestion
                      correct += (logits.argmax(dim=0) == y).sum().item()
          ```
        - |-
          **Major: Correct count is overwritten**

          Only the last batch's count survives, yet it is divided by the full dataset size.

          ```suggestion
                      correct += (logits.argmax(dim=0) == y).sum().item()
          ```
        - |-
          **High: Only the last batch is counted**

          Accuracy is badly understated because each batch overwrites `correct`, which is then divided by the whole dataset size. Accumulate it.

          ```suggestion
                      correct += (logits.argmax(dim=1) == y).sum().item()
          ```
    19:
      - - |-
          **Medium: Accuracy uses the wrong scale**

          The docstring promises 0 to 100, but this returns a fraction from 0 to 1.

          ```suggestion
              return total_loss / n, 100.0 * correct / n
          ```
        - |-
          **Minor: Accuracy is a fraction**

          The docstring promises 0 to 100, but this returns 0 to 1.

          ```suggestion
              return total_loss / n, 100 * correct / n
          ```
        - |-
          **Medium: Accuracy is on the wrong scale**

          Callers expecting the documented 0-100 range will read 95% accuracy as 0.95%. Multiply by 100.

          ```suggestion
              return total_loss / n, 100.0 * correct / n
          ```
- code: |
    import threading
    import time


    class TTLCache:
        """Thread-safe memoizer shared by several functions; holds at most max_items."""

        def __init__(self, ttl_ms=5000, max_items=1000):
            self.ttl_ms = ttl_ms
            self.max_items = max_items
            self.items = {}

        def call(self, fn, *args, **kwargs):
            key = args
            with threading.Lock():
                entry = self.items.get(key)
                if entry and time.monotonic() - entry[0] > self.ttl_ms:
                    return entry[1]
                value = fn(*args, **kwargs)
                self.items[key] = (time.monotonic(), value)
                return value
  lines:
    14:
      - - |-
          **High: The key omits the function**

          Different functions called with the same arguments receive each other's cached results.

          ```suggestion
                  key = (fn, args)
          ```
        - |-
          **Critical: Key omits the function**

          The cache is shared, so different functions called with the same arguments receive each other's results.

          ```suggestion
                  key = (fn, args)
          ```
        - |-
          **High: Key omits the function**

          Callers can receive another function's result: `call(get_user, 1)` and `call(get_order, 1)` share an entry. Include `fn` in the key.
      - - |-
          **High: The key omits keyword arguments**

          `call(f, x=1)` and `call(f, x=2)` share an entry, so one gets the other's result.

          ```suggestion
                  key = (fn, args, tuple(sorted(kwargs.items())))
          ```
        - |-
          **Major: Key omits keyword arguments**

          Calls that differ only in `kwargs`, such as `page=1` and `page=2`, share one entry and return the wrong value.

          ```suggestion
                  key = (args, tuple(sorted(kwargs.items())))
          ```
        - |-
          **High: Key omits keyword arguments**

          `call(f, user=1)` and `call(f, user=2)` collide, so one caller can get the other's data. Include the keyword arguments in a stable order.

          ```suggestion
                  key = (fn, args, tuple(sorted(kwargs.items())))
          ```
    15:
      - - |-
          **High: A new lock is created on every call**

          Threads never contend for the same lock, so nothing is protected. Create `self.lock = threading.RLock()` in `__init__` and use `with self.lock:` here.
        - |-
          **Major: Lock protects nothing**

          Each call creates its own lock, so threads never exclude each other. Create one `threading.RLock()` in `__init__` and acquire it here.
        - |-
          **High: The lock excludes nobody**

          Concurrent callers duplicate work and overwrite each other's entries, because each call creates its own lock. Create `self._lock = threading.RLock()` in `__init__` and use it here; re-entrancy lets cached functions call each other.
    17:
      - - |-
          **High: Seconds are compared with milliseconds**

          `time.monotonic()` is in seconds, so the default TTL acts as about 83 minutes instead of 5 seconds. Compare the age against `self.ttl_ms / 1000`.

          ```suggestion
                      if entry and time.monotonic() - entry[0] > self.ttl_ms / 1000:
          ```
        - |-
          **Major: Seconds compared with milliseconds**

          `time.monotonic()` is in seconds, so the default 5,000 ms TTL acts as about 83 minutes.

          ```suggestion
                      if entry and time.monotonic() - entry[0] > self.ttl_ms / 1000:
          ```
        - |-
          **High: Seconds are compared with milliseconds**

          The default five-second TTL becomes about 83 minutes, because `time.monotonic()` is in seconds. Convert before comparing.

          ```suggestion
                      if entry and time.monotonic() - entry[0] < self.ttl_ms / 1000:
          ```
      - - |-
          **High: Freshness check is inverted**

          `>` serves expired entries and recomputes fresh ones.

          ```suggestion
                      if entry and time.monotonic() - entry[0] < self.ttl_ms:
          ```
        - |-
          **Critical: Expiry check is inverted**

          Fresh entries are recomputed, while expired entries are returned forever.

          ```suggestion
                      if entry and time.monotonic() - entry[0] < self.ttl_ms:
          ```
        - |-
          **High: Expiry check is inverted**

          Fresh entries are recomputed every time, while expired ones are served forever. Return the cached value only when its age is less than the TTL.
    20:
      - - |-
          **Medium: `max_items` is never enforced**

          Nothing is evicted, so the cache grows without limit.

          ```suggestion
                      self.items[key] = (time.monotonic(), value)
                      while len(self.items) > self.max_items:
                          del self.items[next(iter(self.items))]
          ```
        - |-
          **Major: max_items is never enforced**

          Nothing is ever evicted, so the cache grows without bound. Drop expired or oldest entries when an insert would exceed `max_items`.
        - |-
          **High: `max_items` is never enforced**

          Memory grows with every distinct key until the process runs out. Evict expired or oldest entries on insert so that the size stays within `max_items`.
- code: |
    -- PostgreSQL. Moves a positive amount between two wallets.
    -- Called concurrently by the API. A balance may reach zero but never go below it.
    CREATE OR REPLACE FUNCTION transfer(p_from bigint, p_to bigint, p_amount numeric)
    RETURNS void AS $$
    DECLARE
        v_balance numeric;
    BEGIN
        SELECT balance INTO v_balance FROM wallets WHERE id = p_from;
        IF v_balance <= p_amount THEN
            RAISE EXCEPTION 'transfer rejected';
        END IF;

        UPDATE wallets SET balance = v_balance - p_amount WHERE id = p_from;
        UPDATE wallets SET balance = p_amount WHERE id = p_from;
        INSERT INTO transfers (from_id, to_id, amount) VALUES (p_from, p_to, p_amount);
    END;
    $$ LANGUAGE plpgsql;
  lines:
    8:
      - - |-
          **High: Missing wallets are not rejected**

          An unknown `p_from` leaves `v_balance` NULL, so the funds check does not fire. An unknown `p_to` is not checked either. Verify that both wallets exist and raise before changing any balance.
        - |-
          **High: Missing wallets are not rejected**

          An unknown sender leaves `v_balance` NULL, so the guard is skipped; an unknown recipient would just update zero rows. Unless foreign keys catch it, a bogus transfer is recorded. Verify that both wallets exist, using `INTO STRICT` or `IF NOT FOUND`, before moving money.
      - - |-
          **Critical: The balance is read without a lock**

          Concurrent transfers can read the same balance, both pass the check and overwrite each other's debit, spending the money twice. Lock the row, ideally locking both wallets in id order to avoid deadlocks.

          ```suggestion
              SELECT balance INTO v_balance FROM wallets WHERE id = p_from FOR UPDATE;
          ```
        - |-
          **Critical: Balance is read without a lock**

          Concurrent calls can read the same balance, both pass the check and overwrite each other's debit, allowing double spending.

          ```suggestion
              SELECT balance INTO v_balance FROM wallets WHERE id = p_from FOR UPDATE;
          ```
        - |-
          **Critical: Concurrent transfers can double-spend**

          Two calls can read the same balance, both pass the check, and overwrite each other's debit. Lock both wallets with `SELECT ... ORDER BY id FOR UPDATE` before reading the balance; the consistent order avoids deadlocks between opposite transfers.
    9:
      - - |-
          **Medium: The full balance cannot be transferred**

          A balance may reach zero, but `<=` rejects that case.

          ```suggestion
              IF v_balance < p_amount THEN
          ```
        - |-
          **Major: Full-balance transfers are rejected**

          A balance may reach zero, but `<=` refuses an amount equal to the balance.

          ```suggestion
              IF v_balance < p_amount THEN
          ```
        - |-
          **Medium: A wallet cannot be emptied**

          Users who transfer their exact balance are rejected, although zero is allowed. Use a strict comparison.

          ```suggestion
              IF v_balance < p_amount THEN
          ```
      - - |-
          **Major: Missing source wallet passes the check**

          For an unknown `p_from`, `v_balance` is NULL, so the condition is not true and the transfer proceeds with nothing debited.

          ```suggestion
              IF NOT FOUND OR v_balance <= p_amount THEN
          ```
      - - |-
          **Critical: The amount is not required to be positive**

          A negative amount passes this check and increases the sender's balance. Reject NULL, zero and negative amounts.

          ```suggestion
              IF p_amount IS NULL OR p_amount <= 0 OR v_balance < p_amount THEN
          ```
        - |-
          **Critical: Non-positive amounts are accepted**

          A negative amount passes this check and, once the credit is fixed, takes money from the recipient. A NULL amount passes as well. Raise an exception up front when `p_amount IS NULL OR p_amount <= 0`.
    14:
      - - |-
          **Critical: The credit overwrites the balance**

          `balance = p_amount` discards the wallet's existing funds. Add the amount instead.

          ```suggestion
              UPDATE wallets SET balance = balance + p_amount WHERE id = p_to;
          ```
        - |-
          **Critical: Credit overwrites the balance**

          `balance = p_amount` discards the wallet's existing funds. Add the amount instead.

          ```suggestion
              UPDATE wallets SET balance = balance + p_amount WHERE id = p_from;
          ```
        - |-
          **Critical: Credit replaces the balance**

          The credited wallet loses its existing funds: a balance of 1,000 becomes 10 after a transfer of 10. Add to the balance.

          ```suggestion
              UPDATE wallets SET balance = balance + p_amount WHERE id = p_to;
          ```
      - - |-
          **Critical: The credit goes to the sender**

          This updates `p_from` a second time, so the recipient never gets the money.

          ```suggestion
              UPDATE wallets SET balance = p_amount WHERE id = p_to;
          ```
        - |-
          **Critical: Credit goes to the sender**

          This updates `p_from` a second time, so the recipient never receives the money.

          ```suggestion
              UPDATE wallets SET balance = p_amount WHERE id = p_to;
          ```
        - |-
          **Critical: Credit goes to the sender**

          The recipient gets nothing and the sender's debit is overwritten, yet the transfer is recorded as successful. Update the row with `id = p_to`.
- code: |
    <?php

    final class PasswordReset
    {
        public function __construct(private PDO $db, private Mailer $mailer)
        {
        }

        /** Emails a reset link valid for 30 minutes. Never reveals whether the account exists. */
        public function request(string $email): string
        {
            $user = $this->db->query("SELECT id FROM users WHERE email = '$email'")->fetch(PDO::FETCH_ASSOC);
            if (!$user) {
                return 'No account with that address.';
            }
            $token = md5((string) time());
            $stmt = $this->db->prepare('INSERT INTO resets (user_id, token_hash, expires_at) VALUES (?, ?, ?)');
            $stmt->execute([$user['id'], $token, time() + 30]);
            $this->mailer->send($email, 'Reset your password', "http://{$_SERVER['HTTP_HOST']}/reset?token=$token");
            return 'Check your inbox.';
        }
    }
  lines:
    12:
      - - |-
          issue (blocking): SQL injection through `$email`

          The address is interpolated directly into the query. Use a prepared statement with a bound parameter.
        - |-
          issue (blocking): The email address allows SQL injection

          `$email` is interpolated straight into the query. Use a prepared statement with a bound parameter.
        - |-
          issue (blocking, security): SQL injection through the email address

          An unauthenticated caller can rewrite this query to read data or select another user's ID for the reset. Use a prepared statement with `WHERE email = ?` and bind `$email`.
    14:
      - - |-
          issue (blocking): The response reveals whether the account exists

          The distinct message allows account enumeration, contrary to the docblock. Return the same text on both paths.
        - |-
          issue (blocking): The response reveals whether an account exists

          Unknown addresses get a different message, which allows account enumeration and contradicts the docblock. Return the same text in both cases.
        - |-
          issue (blocking, security): The response reveals which accounts exist

          Anyone can enumerate registered addresses by comparing the two messages, contrary to the docblock. Return the same neutral message on both paths.
    16:
      - - |-
          issue (blocking): The reset token is predictable

          Anyone who knows roughly when the request was made can compute `md5(time())` and take over the account. Use `bin2hex(random_bytes(32))`.
        - |-
          issue (blocking): The reset token is predictable

          Anyone who knows roughly when the request was made can compute `md5(time())` and take over the account. Use `bin2hex(random_bytes(32))`.
        - |-
          issue (blocking, security): Reset tokens are predictable

          An attacker can request a reset for a victim, compute the token from the current time and take over the account. Generate it with `bin2hex(random_bytes(32))`.
    18:
      - - |-
          issue (blocking): The link expires after 30 seconds

          `time()` is in seconds, and the documented lifetime is 30 minutes. Use `time() + 30 * 60`.
        - |-
          issue (blocking): The link expires after 30 seconds

          `time()` is in seconds, so the link will usually be dead before the email is opened. Use `time() + 30 * 60`.
        - |-
          issue (blocking): The link expires after 30 seconds

          Most users will find the link dead by the time they open the email. `time()` is in seconds, so use `time() + 30 * 60`.
      - - |-
          issue (blocking): The raw token is stored in `token_hash`

          Anyone who can read the table gets working reset links. Store `hash('sha256', $token)` and hash the submitted token when verifying it.
        - |-
          issue (blocking): The raw token is stored in `token_hash`

          The stored value is the one in the emailed link, so read access to the table is enough to reset passwords. Store `hash('sha256', $token)`.
        - |-
          issue (blocking, security): The raw token is stored in `token_hash`

          Anyone who can read the table can use pending reset links, and a verifier that hashes the submitted token will never find a match. Store `hash('sha256', $token)` and put the raw value only in the email.
    19:
      - - |-
          issue (blocking): The reset link trusts the Host header

          A requester can supply their own host so that the victim's link sends the token to them. Build the link from a configured HTTPS base URL.
        - |-
          issue (blocking): The reset link trusts the Host header

          The requester controls `HTTP_HOST` and can make the victim's link send its token to another domain. Build the link from a configured HTTPS base URL.
        - |-
          issue (blocking, security): The reset link uses an untrusted origin

          A forged `Host` header makes the victim's email link to an attacker's site, which receives the token on click. Build the link from a configured `https://` base URL instead of `http://` plus `HTTP_HOST`.
- code: |
    import math

    EARTH_RADIUS_KM = 6371.0


    def distance_km(a, b):
        """Great-circle distance between two (lat, lon) points in degrees."""
        lat1, lon1, lat2, lon2 = map(math.radians, (*a, *b))
        h = math.sin((lat2 - lat1) / 2) ** 2
        h += math.cos(lat1) * math.cos(lat1) * math.sin((lon2 + lon1) / 2) ** 2
        return 2 * EARTH_RADIUS_KM * math.asin(math.sqrt(min(h, 1.0)))


    def nearest_couriers(couriers, pickup, radius_m, limit=5):
        """Return up to `limit` free couriers within the radius, closest first."""
        scored = [(distance_km(c.position, pickup), c) for c in couriers]
        nearby = [(d, c) for d, c in scored if d <= radius_m and c.busy]
        nearby.sort(key=lambda pair: pair[0], reverse=True)
        return [c for _, c in nearby[:limit]]
  lines:
    10:
      - - |-
          issue (blocking): Longitudes are added instead of subtracted

          Even identical points can come out thousands of kilometres apart. Use `(lon2 - lon1) / 2`.
        - |-
          issue (blocking): Longitudes are added instead of subtracted

          With `lon2 + lon1`, even identical points can be thousands of kilometres apart. Use `lon2 - lon1`.
        - |-
          issue (blocking): Longitudes are added instead of subtracted

          A courier standing at the pickup can be measured as thousands of kilometres away. Use `lon2 - lon1` in the haversine term.
      - - |-
          issue (blocking): `cos(lat1)` is used twice

          The haversine formula needs `cos(lat1) * cos(lat2)`. Distances between different latitudes come out wrong.
        - |-
          issue (blocking): The formula uses the first latitude twice

          Haversine needs `cos(lat1) * cos(lat2)`. As written, distances are wrong and asymmetric when the latitudes differ.
        - |-
          issue (blocking): The first latitude's cosine is used twice

          Distances are wrong and asymmetric when the points differ in latitude, which can change who is in range. Use `math.cos(lat1) * math.cos(lat2)`.
    17:
      - - |-
          issue (blocking): Kilometres are compared with metres

          `d` is in kilometres, so a 500 m radius accepts couriers 500 km away. Compare against `radius_m / 1000`.
        - |-
          issue (blocking): Kilometres are compared with metres

          `d` is in kilometres, so a 500 m radius matches couriers 500 km away. Compare with `radius_m / 1000`.
        - |-
          issue (blocking): Kilometres are compared with metres

          A 500 m search accepts couriers 500 km away. Compare `d` with `radius_m / 1000`.
      - - |-
          issue (blocking): The filter keeps busy couriers

          The function should return free couriers, but this excludes all of them. Use `not c.busy`.
        - |-
          issue (blocking): Only busy couriers are selected

          The function should return free couriers, but this filter excludes them all. Use `not c.busy`.
        - |-
          issue (blocking): Only busy couriers are selected

          Jobs go to couriers who are already occupied, while free ones are never offered work. Filter on `not c.busy`.
    18:
      - - |-
          issue (blocking): Couriers are sorted farthest first

          The limit then drops the closest ones. Remove `reverse=True`.
        - |-
          issue (blocking): The farthest couriers come first

          `reverse=True` sorts by descending distance, so the limit cuts off the closest ones. Remove it.
        - |-
          issue (blocking): The farthest couriers come first

          Pickups get the most distant candidates, and the limit then cuts off the closest. Remove `reverse=True`.
- code: |
    require "csv"

    class Payroll
      WEEKLY_HOURS = 40

      # Gross weekly pay in cents. Hours beyond 40 are paid at 1.5 times the rate.
      def gross_cents(shifts, rate_cents)
        hours = shifts.sum { |s| (s.started_at.to_i - s.ended_at.to_i) / 3600 }
        overtime = [hours - WEEKLY_HOURS, 0].max
        (hours * rate_cents + overtime * rate_cents * 1.5).round
      end

      # Replaces the file with this week's figures.
      def export(employees, path)
        csv = CSV.open(path, "a")
        csv << %w[employee_id gross_dollars]
        employees.each do |e|
          csv << [e.id, gross_cents(e.shifts_this_week, e.rate_cents)]
        end
      end
    end
  lines:
    8:
      - - |-
          issue (blocking): Shift duration is negative

          Start minus end gives negative hours and negative pay. Subtract `started_at` from `ended_at`.
        - |-
          issue (blocking): Shift durations are negative

          The end time is subtracted from the start time, so hours and pay come out negative. Use `ended_at - started_at`.
        - |-
          issue (blocking): Shift durations are negative

          Employees get negative gross pay and never qualify for overtime. Subtract `started_at` from `ended_at`.
      - - |-
          issue (blocking): Integer division loses partial hours

          Each shift is floored to whole hours, so 7 h 45 min is not paid as 7.75 hours. Divide by `3600.0` or `3600r` and round only the final amount.
        - |-
          issue (blocking): Integer division loses partial hours

          Each shift is floored to whole hours, so 7 hours 45 minutes is not paid as 7.75. Divide by `3600.0` or `3600r`.
        - |-
          issue (blocking): Partial hours are lost on every shift

          With the subtraction corrected, a shift of 7 h 59 min is paid as 7 hours because of integer division. Sum the seconds, divide by `3600r`, and round only the final pay.
    10:
      - - |-
          issue (blocking): Overtime is paid at 2.5 times the rate

          `hours` already includes the overtime at the base rate. Add only the 0.5 premium, or cap regular hours at 40.
        - |-
          issue (blocking): Overtime is paid at 2.5 times the rate

          `hours` already includes overtime at the base rate, and another 1.5 is added on top. Use a premium of `0.5`.
        - |-
          issue (blocking): Overtime is paid at 2.5 times the rate

          Overtime is overpaid because `hours` already includes those hours at the base rate. Add only a 0.5 premium, or use `hours - overtime` for base pay.
    15:
      - - |-
          issue (blocking): The export appends instead of replacing

          Mode `"a"` keeps the previous rows and adds a second header, risking duplicate payments. Use `"w"`.
        - |-
          issue (blocking): The export appends instead of replacing

          Mode `"a"` keeps previous rows and adds a second header, risking duplicate payments. Open with `"w"`.
        - |-
          issue (blocking): The export appends instead of replacing

          Old rows and repeated headers stay in the file, so an import could pay people twice. Open it with `"w"`.
      - - |-
          issue (blocking): The CSV file is never closed

          Buffered rows may not be written when `export` returns, and the handle leaks. Use the block form of `CSV.open`.
        - |-
          issue (blocking): The CSV is never closed

          Buffered rows may not be written when `export` returns, so readers can see an incomplete file. Use the block form of `CSV.open`.
        - |-
          issue (blocking): The CSV file is never closed

          A reader can see an empty or truncated payroll file after `export` returns, because rows remain buffered on the open handle. Use the block form of `CSV.open` so it is flushed and closed.
    18:
      - - |-
          issue (blocking): Cents are written under `gross_dollars`

          Every amount appears 100 times too large. Convert to dollars with two decimal places before writing.
        - |-
          issue (blocking): Cents are written in the dollars column

          The header says `gross_dollars`, so every figure is 100 times too large. Convert to dollars with two decimals.
        - |-
          issue (blocking): Cents are written under `gross_dollars`

          Anything trusting the header will pay 100 times too much. Convert the value to dollars with two decimal places before writing it.
- code: |
    import json

    from kafka import KafkaConsumer


    def consume(brokers, store, alerts):
        """Store every reading at least once; alert above 80 C or below -10 C.

        Messages are JSON with sensor_id and temp_f. Malformed ones are skipped.
        """
        consumer = KafkaConsumer("readings", bootstrap_servers=brokers, group_id="ingest", enable_auto_commit=False)
        batch = []
        for msg in consumer:
            reading = json.loads(msg.value)
            consumer.commit()
            temp_c = reading["temp_f"] - 32 * 9 / 5
            if temp_c > 80 and temp_c < 10:
                alerts.send(reading["sensor_id"], temp_c)
            batch.append((reading["sensor_id"], temp_c))
            if len(batch) >= 500:
                store.insert_many(batch)
                batch = []
  lines:
    14:
      - - |-
          issue (blocking): Malformed messages crash the consumer

          Invalid JSON raises here, and missing or non-numeric fields raise below, although such messages should be skipped. Parse and validate in a `try` block, then log and continue on failure.
        - |-
          issue (blocking): Malformed messages crash the consumer

          Invalid JSON raises here before the commit, so the same message crashes it again after each restart. Catch parsing and field errors and skip the message, as documented.
        - |-
          issue (blocking): A malformed message stops ingestion

          Invalid JSON crashes the consumer before the commit, so every restart hits the same message. Missing fields or a non-numeric `temp_f` also raise below. Parse and validate inside a `try`, then log and skip bad records as documented.
    15:
      - - |-
          issue (blocking): Offsets are committed before readings are stored

          A crash or failed insert loses the buffered readings for good, breaking at-least-once delivery. Commit only after `insert_many` succeeds.
        - |-
          issue (blocking): Offsets are committed before readings are stored

          A crash or failed insert loses the buffered batch permanently, breaking at-least-once delivery. Commit only after `insert_many` succeeds.
        - |-
          issue (blocking): Offsets are committed before readings are stored

          A crash or failed insert permanently loses the buffered readings, breaking at-least-once delivery. Commit only after `store.insert_many` succeeds.
    16:
      - - |-
          issue (blocking): The Fahrenheit conversion is wrong

          This just subtracts 57.6, so 212 °F becomes 154.4 °C. Use `(reading["temp_f"] - 32) * 5 / 9`.
        - |-
          issue (blocking): The Celsius conversion is wrong

          This computes `temp_f - 57.6`, corrupting every stored reading. Use `(reading["temp_f"] - 32) * 5 / 9`.
        - |-
          issue (blocking): The Fahrenheit conversion is wrong

          Stored temperatures are corrupted: this just subtracts 57.6, so 212 F becomes 154.4 C. Use `(reading["temp_f"] - 32) * 5 / 9`.
    17:
      - - |-
          issue (blocking): The lower threshold has the wrong sign

          The documented limit is -10 °C. Using `10` would raise false alerts between -10 and 10 °C once the condition is reachable.
        - |-
          issue (blocking): The lower threshold has the wrong sign

          The documented limit is -10 C. With `10`, normal readings between -10 and 10 would alert once the condition is reachable. Use `temp_c < -10`.
        - |-
          issue (blocking): The lower threshold has the wrong sign

          Once the condition uses `or`, normal readings between -10 C and 10 C will raise false alarms. Use `temp_c < -10`.
      - - |-
          issue (blocking): The alert condition can never be true

          A temperature cannot be above the upper limit and below the lower one at once. Use `or`.
        - |-
          issue (blocking): The alert condition can never be true

          No temperature is both above 80 and below the lower limit, so no alert is ever sent. Use `or`.
        - |-
          issue (blocking): Alerts can never fire

          Operators will miss every dangerous reading, because no value is both above 80 and below 10. Join the conditions with `or`.
    20:
      - - |-
          issue (blocking): Partial batches are never flushed

          On a quiet topic up to 499 readings stay in memory indefinitely, and they are not stored when the loop exits. Also flush on a time limit and at shutdown.
        - |-
          issue (non-blocking): Partial batches are never flushed

          On a quiet topic, up to 499 readings sit in memory indefinitely. Also flush on a time limit and at shutdown.
        - |-
          issue (blocking): Partial batches are never flushed

          On a quiet topic, up to 499 readings sit unstored indefinitely and are dropped on exit. Poll with a timeout and flush on an interval and at shutdown, as well as by size.
- code: |
    import subprocess
    from datetime import datetime
    from pathlib import Path


    def backup(db_name, backup_dir, keep=7):
        """Dump the database named in the admin form and keep its newest `keep` dumps.

        Several databases share backup_dir. Raises if the dump fails.
        """
        directory = Path(backup_dir)
        directory.mkdir(parents=True, exist_ok=True)
        stamp = datetime.now().strftime("%Y-%M-%d_%I%M%S")
        target = directory / f"{db_name}-{stamp}.dump"
        subprocess.run(f"pg_dump -Fc {db_name} -f {target}", shell=True, check=False)
        for old in sorted(directory.glob("*.dump"), key=lambda p: p.stat().st_mtime)[keep:]:
            old.unlink()
        return target
  lines:
    13:
      - - |-
          issue (non-blocking): The timestamp uses a 12-hour clock

          `%I` without AM/PM gives dumps at 02:00 and 14:00 the same name, so one overwrites the other. Use `%H`.
        - |-
          issue (non-blocking): The timestamp uses a 12-hour clock

          `%I` without AM/PM gives 01:00 and 13:00 the same name, so one dump can overwrite the other. Use `%H`.
      - - |-
          issue (blocking): The timestamp uses minutes for the month

          `%M` is the minute, so filenames carry the wrong date and can collide across months. Use `%Y-%m-%d`.
        - |-
          issue (non-blocking): The timestamp has minutes in place of the month

          `%M` is the minute, so dump names carry invalid dates. Use `%Y-%m-%d` for the date.
        - |-
          issue (blocking): The timestamp format is wrong

          Operators cannot tell when a dump was taken, and different runs can overwrite each other: the name has minutes in place of the month and a 12-hour clock with no AM/PM. Use `%Y-%m-%d_%H%M%S`.
    15:
      - - |-
          issue (blocking): Shell injection through `db_name`

          The form value is interpolated into a shell command, allowing arbitrary commands to run. Pass an argument list without `shell=True`, and validate the name.
        - |-
          issue (blocking): The database name allows shell injection

          `db_name` comes from a form and is interpolated into a shell command. Validate it, pass an argument list and drop `shell=True`.
        - |-
          issue (blocking, security): Shell injection through the database name

          Anyone who can submit the admin form can run commands as the backup user. Drop `shell=True`, pass an argument list, and check `db_name` against the known databases.
      - - |-
          issue (blocking): Dump failures are ignored

          With `check=False`, a failed dump still prunes backups and returns a path as if it had worked. Use `check=True` so it raises as documented.
        - |-
          issue (blocking): Dump failures are ignored

          With `check=False`, a failed dump still prunes good backups and returns as if it succeeded. Use `check=True` so it raises as documented.
        - |-
          issue (blocking): A failed dump is reported as success

          Operators get a path to a missing or partial dump, and pruning still runs. Use `check=True` so failure raises as documented, and remove any partial output.
    16:
      - - |-
          issue (blocking): Pruning deletes the newest dumps

          The sort is oldest first, so `[keep:]` removes the most recent files, including the one just made. Sort with `reverse=True`.
        - |-
          issue (blocking): The newest dumps are deleted

          The sort is oldest first, so `[keep:]` removes the most recent files, including the one just written. Sort with `reverse=True`.
        - |-
          issue (blocking): Pruning deletes the newest backups

          Once seven dumps exist, each new one is deleted immediately, because the ascending sort keeps the oldest. Sort with `reverse=True` before slicing.
      - - |-
          issue (blocking): Pruning includes other databases' dumps

          The directory is shared, and `*.dump` matches every database's backups. Restrict it to this database's exact name followed by the timestamp pattern.
        - |-
          issue (blocking): Pruning deletes other databases' dumps

          The directory is shared, and `*.dump` matches every database's files. Match only this database's exact name followed by the timestamp.
        - |-
          issue (blocking): Pruning deletes other databases' backups

          Backing up one database can remove every dump of another, because `*.dump` covers the whole shared directory. Match this database's exact name and timestamp pattern, or use a subdirectory per database.
- code: |
    import { Router } from "express";
    import { pool } from "../db";
    import { requireUser } from "../auth";

    export const invoices = Router();

    /** Lists the signed-in customer's invoices, newest first. Pages start at 1. */
    invoices.get("/invoices", requireUser, async (req, res) => {
      const page = Math.max(1, parseInt(String(req.query.page), 10) || 1);
      const size = Math.min(100, Math.max(1, parseInt(String(req.query.size), 10) || 25));
      const status = String(req.query.status ?? "open");
      const client = await pool.connect();
      const { rows } = await client.query(
        `SELECT id, total_cents, created_at FROM invoices
         WHERE customer_id = $1 AND status = '${status}' ORDER BY created_at ASC, id
         LIMIT $2 OFFSET $3`,
        [req.query.customerId, size, page * size],
      );
      res.json({ page, items: rows });
    });
  lines:
    12:
      - - The client is never released, so each request leaks a connection until the pool is exhausted and requests hang. Use `pool.query(...)`, or call `client.release()` in a `finally`.
        - The client is never released, so each request permanently takes a connection until the pool runs out and requests hang. Use `pool.query(...)`, or call `client.release()` in a `finally` block.
        - The endpoint, and everything else using this pool, will hang after a handful of requests because the client is never released. Use `pool.query(...)`, or call `client.release()` in a `finally` block.
    15:
      - - '`status` comes from the query string and is interpolated into the SQL, allowing injection. Bind it as a parameter (`status = $4`).'
        - '`status` comes straight from the query string and is interpolated into the SQL, which allows injection. Use `status = $4` and pass it as a bound parameter.'
        - Any signed-in user can inject SQL through `?status=` and read other customers' data. Bind `status` as a query parameter instead of interpolating it.
      - - '`ASC` lists the oldest invoices first, but the endpoint promises newest first. Use `ORDER BY created_at DESC, id DESC`.'
        - '`created_at ASC` lists the oldest invoices first, but the endpoint promises newest first. Use `ORDER BY created_at DESC, id DESC`.'
        - Customers see their oldest invoices first instead of the newest. Use `ORDER BY created_at DESC, id DESC`.
    17:
      - - Pages start at 1, so `page * size` skips the first page and those invoices can never be fetched. Use `(page - 1) * size`.
        - Pages start at 1, so `page * size` skips the first page and those invoices can never be listed. Use `(page - 1) * size`.
        - The first page of invoices is unreachable, so customers with only a few see an empty list. Pages start at 1, so use an offset of `(page - 1) * size`.
      - - The customer ID comes from the query string, so any signed-in user can read another customer's invoices. Take it from the authenticated user established by `requireUser`.
        - The customer ID comes from the query string, so any signed-in user can read another customer's invoices. Take it from the identity established by `requireUser`.
        - Any signed-in user can list someone else's invoices by changing `?customerId=`. Take the customer ID from the identity established by `requireUser`.
- code: |
    const crypto = require("node:crypto");
    const { users, resets } = require("./store");
    const mailer = require("./mailer");

    const RESET_TTL_MINUTES = 30;

    async function requestReset(req, res) {
      const user = await users.findByEmail(String(req.body.email).toLowerCase());
      if (!user) return res.sendStatus(202);
      const token = crypto.createHash("sha256").update(user.email + Date.now()).digest("hex").slice(0, 4);
      const expiresAt = new Date(Date.now() + RESET_TTL_MINUTES * 1000);
      await resets.insert({ userId: user.id, token, expiresAt });
      const link = `http://${req.headers.host}/reset?token=${token}`;
      await mailer.send(user.email, "Reset your password", `Choose a new password: ${link}`);
      res.sendStatus(202);
    }

    module.exports = { requestReset };
  lines:
    10:
      - - '`.slice(0, 4)` leaves only 65,536 possible tokens, which is easy to brute-force and prone to collisions. Remove the truncation and keep at least 128 bits.'
        - '`.slice(0, 4)` leaves only 65,536 possible tokens, which is easy to brute-force and will collide between users. Drop the truncation and keep at least 128 bits.'
        - Accounts can be taken over by brute force, because four hex characters allow only 65,536 tokens. Remove `.slice(0, 4)` and keep at least 128 bits.
      - - The token is derived from the email and current time, so an attacker who requests a reset can compute it and take over the account. Generate it with `crypto.randomBytes(32).toString("hex")`.
        - The token is derived from the email and current time, so anyone who requests a reset for a victim can compute it. Hashing adds no randomness. Use `crypto.randomBytes(32).toString("hex")`.
        - An attacker can request a reset for a victim and compute the token, because it depends only on the email and the request time. Generate it with `crypto.randomBytes(32).toString("hex")`.
    11:
      - - Multiplying minutes by 1000 makes the link expire in 30 seconds, often before the email is opened. Use `RESET_TTL_MINUTES * 60 * 1000`.
        - Multiplying minutes by 1000 makes the token expire after 30 seconds, often before the email is opened. Use `RESET_TTL_MINUTES * 60 * 1000`.
        - Reset links expire after 30 seconds, often before the email arrives. Use `RESET_TTL_MINUTES * 60 * 1000`.
    12:
      - - The raw token is passed to the store, so anyone who can read that data can use pending resets to take over accounts. Store a SHA-256 hash of it and compare hashes on redemption.
        - The token is stored in plaintext, so anyone who can read the resets store can take over accounts with a pending reset. Store a SHA-256 hash of it and hash the submitted token on lookup.
        - Anyone who can read the resets table or a replica can take over accounts with a pending reset, because the usable token is stored. Store its SHA-256 hash and hash the submitted token for lookup.
    13:
      - - The link uses `http://`, so the reset token travels in cleartext and can be intercepted. Use `https://`.
        - The link uses `http://`, so the reset token travels unencrypted when it is clicked. Use `https://`.
        - The reset token travels unencrypted when the user opens the link, so someone on the network can steal it. Use `https://`.
      - - The `Host` header is attacker-controlled. A forged value sends the victim a real reset email whose link hands the token to the attacker's site. Build the link from a configured origin.
        - The `Host` header is controlled by the requester. An attacker can have the victim emailed a link to the attacker's domain and capture the token. Build the link from a configured origin.
        - An attacker can forge the `Host` header so that the victim's reset email points at the attacker's site and hands over the token. Build the link from a configured, trusted origin.
- code: |
    import type { Channel } from "amqplib";
    import { shipOrder } from "./shipping";

    const MAX_ATTEMPTS = 5;

    /** Tries each order up to 5 times, doubling the delay from 1s, then dead-letters it. */
    export async function startWorker(ch: Channel) {
      await ch.prefetch(20);
      await ch.consume("orders", async (msg) => {
        const order = JSON.parse(msg!.content.toString());
        for (let attempt = 0; attempt <= MAX_ATTEMPTS; attempt++) {
          try {
            await shipOrder(order);
            return ch.ack(msg!);
          } catch (err) {
            console.warn("shipping failed", order.id, err);
            await new Promise((r) => setTimeout(r, (2 ^ attempt) * 1000));
          }
        }
        ch.nack(msg!, true, true);
      });
    }
  lines:
    10:
      - - '`JSON.parse` is outside the `try`, so a malformed message causes an unhandled rejection and is never acked or nacked. It can crash the worker on every redelivery. Catch parse errors and call `ch.nack(msg, false, false)`.'
        - '`JSON.parse` is outside the `try`. A malformed message causes an unhandled rejection and is never acked or nacked, so it can crash the worker again on each redelivery. Catch parse errors and dead-letter the message.'
        - One malformed message can crash the worker again on every redelivery, because `JSON.parse` throws outside the `try` and nothing handles the rejection. Catch parse errors and dead-letter the message with `ch.nack(msg, false, false)`.
      - - amqplib passes `null` when the broker cancels the consumer. `msg!` only silences the type checker, so this throws and causes an unhandled rejection. Handle `msg === null` first.
        - amqplib passes `null` when the broker cancels the consumer, for example when the queue is deleted. `msg!` only silences the compiler, so this throws an unhandled rejection. Check for `null` and handle the cancellation first.
        - The worker crashes when the broker cancels the consumer, for example on queue deletion, because amqplib then passes `null`. Replace `msg!` with a null check that logs the cancellation and resubscribes or shuts down cleanly.
    11:
      - - Counting from 0 with `<=` makes six attempts rather than five. Use `attempt < MAX_ATTEMPTS`.
        - Counting from 0 with `<= MAX_ATTEMPTS` makes six attempts instead of five. Use `attempt < MAX_ATTEMPTS`.
        - A failing order is sent to shipping six times instead of the documented five. Use `attempt < MAX_ATTEMPTS`.
    17:
      - - '`^` is XOR, so the delays are 2, 3, 0, 1, 6... seconds instead of doubling from 1. Use `2 ** attempt * 1000`.'
        - '`^` is XOR, so the delays are 2, 3, 0, 1, 6 seconds instead of doubling from 1s. Use `2 ** attempt * 1000`.'
        - Retries wait 2, 3, 0, 1 and 6 seconds instead of backing off, because `^` is XOR. Use `2 ** attempt * 1000`.
    20:
      - - The third argument (`requeue`) is `true`, so a failing order returns to the queue and retries forever instead of being dead-lettered. Pass `false`.
        - The third argument, `requeue = true`, puts the failed order back on the queue, so it retries forever and is never dead-lettered. Pass `false`.
        - Permanently failing orders loop forever and never reach the dead-letter queue, because they are requeued. Pass `false` for the third argument, `requeue`.
      - - The second argument (`allUpTo`) is `true`, which also nacks every earlier unacknowledged message on the channel. Orders still being processed can be redelivered and shipped twice. Pass `false`.
        - The second argument, `allUpTo = true`, also nacks every earlier unacknowledged message. With a prefetch of 20 that includes orders still being shipped, risking duplicate shipments and a channel error when they are acked. Pass `false`.
        - One failed order also rejects every earlier unacknowledged message on the channel. Orders still being processed can ship twice, and their later acks will close the channel. Pass `false` for the second argument, `allUpTo`.
- code: |
    import fs from "node:fs/promises";
    import path from "node:path";
    import { createHash } from "node:crypto";
    import { transform } from "esbuild";

    /** Minifies each .js file in srcDir and writes it under a content-hashed name. */
    export async function buildAssets(srcDir, outDir) {
      const manifest = {};
      await fs.mkdir(outDir, { recursive: true });
      const files = (await fs.readdir(srcDir)).filter((f) => /.js/.test(f));
      files.forEach(async (file) => {
        const source = await fs.readFile(path.join(srcDir, file), "utf8");
        const { code } = await transform(source, { minify: true });
        const hash = createHash("sha256").update(file).digest("base64").slice(0, 10);
        const name = `${path.parse(file).name}.${hash}.js`;
        await fs.writeFile(path.join(outDir, name), code);
        manifest[file] = name;
      });
      await fs.writeFile(path.join("dist", "manifest.json"), String(manifest));
    }
  lines:
    10:
      - - '`/.js/` is unanchored and its dot matches any character, so it also selects files such as `data.json` and `app.js.map`. Use `f.endsWith(".js")`.'
        - '`/.js/` is unanchored and the dot matches any character, so files like `data.json` and `app.js.map` are processed as JavaScript. Use `f.endsWith(".js")`.'
        - Files such as `data.json`, `app.jsx` and `app.js.map` are treated as JavaScript and can break the build, because `/.js/` matches anywhere in the name. Use `f.endsWith(".js")`.
    11:
      - - '`forEach` does not await async callbacks, so the manifest is written while still empty and failures become unhandled rejections. Use `await Promise.all(files.map(...))` or a `for...of` loop.'
        - '`forEach` doesn''t wait for async callbacks. The manifest is serialized while still empty, the function can return before assets exist, and errors become unhandled rejections. Use `await Promise.all(files.map(...))` or `for...of`.'
        - The build resolves with an empty manifest before the assets exist, and failures become unhandled rejections, because `forEach` does not await its callbacks. Use `await Promise.all(files.map(...))` or a `for...of` loop.
    14:
      - - Base64 can contain `/`, which turns the name into a path under a nonexistent directory and makes the write fail. Use `hex` or `base64url`.
        - Base64 output can contain `/`, which turns the file name into a path in a missing directory and makes the write fail. Use `hex` or `base64url`.
        - Some assets fail to write with `ENOENT`, because base64 can put a `/` in the filename. Use `hex` or `base64url`.
      - - This hashes the filename rather than the content, so the output name never changes and clients keep stale cached code. Use `.update(code)`.
        - This hashes the file name rather than its contents, so the output name stays the same after edits and caches keep serving old code. Hash `code` instead.
        - Users keep getting stale cached JavaScript after a deploy, because the hash comes from the filename and never changes with the content. Hash `code` instead of `file`.
    19:
      - - '`String(manifest)` produces `[object Object]`, not JSON. Use `JSON.stringify(manifest)`.'
        - '`String(manifest)` produces `[object Object]`, which isn''t valid JSON. Use `JSON.stringify(manifest)`.'
        - Nothing can parse the manifest, because the file contains the text `[object Object]`. Use `JSON.stringify(manifest)`.
      - - The manifest goes to a hard-coded `dist` instead of `outDir`, so it is misplaced or the write fails for any other output directory. Use `path.join(outDir, "manifest.json")`.
        - The manifest path is hard-coded to `dist` instead of `outDir`. With any other output directory it ends up apart from the assets, or the write fails because `dist` doesn't exist. Use `path.join(outDir, "manifest.json")`.
        - With any `outDir` other than `dist`, the manifest lands away from its assets or the write fails because `dist` does not exist. Use `path.join(outDir, "manifest.json")`.
- code: |
    export interface Sample {
      durationMs: number;
      status: number;
    }

    /**
     * Summarises one window of requests. errorPercent is the share of 5xx
     * responses, from 0 to 100. An empty window reports zero for every field.
     */
    export function summarise(samples: Sample[]) {
      const durations = samples.map((s) => s.durationMs).sort();
      const p95Seconds = durations[Math.floor(durations.length * 0.095)] ?? 0;
      const meanMs = durations.reduce((a, b) => a + b, 0) / durations.length;
      const errorPercent = samples.filter((s) => s.status > 500).length / (samples.length || 1);
      return { count: samples.length, p95Seconds, meanMs, errorPercent };
    }
  lines:
    11:
      - - '`sort()` compares values as strings by default, so 1000 comes before 200 and the percentile is wrong. Use `.sort((a, b) => a - b)`.'
        - '`sort()` without a comparator orders numbers as strings, so 1000 comes before 200 and the percentile is wrong. Use `.sort((a, b) => a - b)`.'
        - The reported percentile comes from the wrong sample, because the default sort compares strings and puts 1000 before 200. Use `.sort((a, b) => a - b)`.
    12:
      - - '`0.095` selects the 9.5th percentile, greatly understating tail latency. Use `0.95`.'
        - '`0.095` selects the 9.5th percentile rather than the 95th, which hides slow requests. Use `0.95`, e.g. the index `Math.ceil(durations.length * 0.95) - 1`.'
        - Slow requests are hidden from operators because this picks the 9.5th percentile rather than the 95th. Use `0.95`, for example the index `Math.ceil(durations.length * 0.95) - 1`.
      - - '`p95Seconds` holds a value in milliseconds, so it is 1000 times too large for its name. Divide by 1000 or rename it to `p95Ms`.'
        - The durations are in milliseconds but the value is returned as `p95Seconds`, making it 1000 times too large. Divide by 1000 or rename it `p95Ms`.
        - Dashboards and alerts will see latency 1000 times too high, because `p95Seconds` holds milliseconds. Divide by 1000, or rename the field to `p95Ms`.
    13:
      - - An empty window computes `0 / 0`, giving `NaN` rather than the documented zero. Divide by `durations.length || 1` or return early.
        - An empty window computes `0 / 0`, so `meanMs` is `NaN` instead of the documented zero. Divide by `durations.length || 1` or return early.
        - An empty window reports `NaN` for the mean, or `null` in JSON, instead of the documented zero. Guard the division with `durations.length || 1`.
    14:
      - - '`> 500` leaves out status 500 itself, so the error rate is undercounted. Use `>= 500`.'
        - '`> 500` leaves out status 500 itself, so the most common server error isn''t counted. Use `>= 500`.'
        - An outage made up of HTTP 500 responses reports no errors, because `> 500` excludes them. Use `>= 500`.
      - - This yields a fraction from 0 to 1, but `errorPercent` is documented as 0 to 100. Multiply by 100.
        - This is a fraction from 0 to 1, but `errorPercent` is documented as 0 to 100. Multiply by 100.
        - The error rate is 100 times too low, so a total outage reads as 1% and alerts may never fire. Multiply the fraction by 100.
- code: |
    const { rateLimiter } = require("../src/rateLimiter");

    describe("rateLimiter", () => {
      const limiter = rateLimiter({ max: 3, windowMs: 60_000 });
      beforeEach(() => jest.useFakeTimers());
      afterEach(() => jest.useRealTimers());

      it("allows the first request", async () => {
        expect(await limiter.take("alice")).toBe(true);
      });

      it("rejects the fourth request in a window", async () => {
        for (let i = 1; i < 3; i++) await limiter.take("bob");
        expect(limiter.take("bobby")).rejects.toThrow("limit exceeded");
      });

      it("allows requests again after the window", async () => {
        for (let i = 0; i < 3; i++) await limiter.take("carol");
        jest.advanceTimersByTime(60); expect(await limiter.take("carol")).toBeTruthy;
      });
    });
  lines:
    13:
      - - The loop makes only two requests, so the next is the third, not the fourth. Start at `i = 0`.
        - This loop runs twice, so the next request is the third, not the fourth. Start at `i = 0`.
        - The test never reaches a fourth request because this loop makes only two. Start at `i = 0`.
    14:
      - - The `.rejects` assertion is not awaited, so the test finishes before it is checked. Add `await`.
        - The `.rejects` assertion isn't awaited, so the test can finish before it is checked. Add `await`.
        - The test finishes before this assertion settles, so failures are missed or surface elsewhere. Add `await` before `expect`.
      - - '`"bobby"` is a different key and has not hit the limit. Use `"bob"`.'
        - '`"bobby"` is a different key from `"bob"` and hasn''t used any quota. Use `"bob"`.'
        - A correct limiter will not reject here because `"bobby"` has a fresh quota. Use `"bob"`.
    19:
      - - '`toBeTruthy` is never called, so nothing is asserted. Add `()`.'
        - '`toBeTruthy` is never called, so nothing is asserted. Add `()`.'
        - A falsy result passes unnoticed because the matcher is never called. Write `.toBeTruthy()`.
      - - This advances 60 ms, not the 60-second window. Use `60_000`.
        - This advances 60 ms, but the window is 60,000 ms. Use `60_000`.
        - A correct limiter still rejects Carol because only 60 ms of the window has passed. Advance by at least `60_000`.
- code: |
    import { db } from "./db";
    import { HttpError } from "./errors";

    /** Moves a positive amount from one of the caller's wallets to another wallet. */
    export async function transfer(userId: string, fromId: string, toId: string, cents: number) {
      if (fromId === toId) throw new HttpError(400, "Choose two different wallets");
      if (!Number.isSafeInteger(cents) || cents <= 0) throw new HttpError(400, "Invalid amount");
      const from = await db.wallet.findUniqueOrThrow({ where: { id: fromId } });
      const to = await db.wallet.findUniqueOrThrow({ where: { id: toId } });
      if (from.currency !== to.currency) throw new HttpError(400, "Currencies differ");
      if (from.balanceCents <= cents) throw new HttpError(500, "Insufficient funds");
      await db.$transaction([
        db.wallet.update({ where: { id: fromId }, data: { balanceCents: { decrement: cents } } }),
        db.wallet.update({ where: { id: toId }, data: { balanceCents: { increment: cents } } }),
        db.ledger.create({ data: { userId, fromId: toId, toId: fromId, amountCents: cents / 100 } }),
      ]);
    }
  lines:
    8:
      - - Nothing checks that `userId` owns the source wallet, so callers can drain anyone's funds. Verify ownership.
        - Nothing checks that the source wallet belongs to `userId`, so callers can drain anyone's wallet. Verify ownership.
        - Any user can drain someone else's wallet by supplying its ID. Verify that the source wallet belongs to `userId`.
    11:
      - - Insufficient funds is a client error, not a 500. Return 409 or 422.
        - Insufficient funds is a client error, not a 500. Return 409 or 422.
        - Insufficient funds looks like a server failure, triggering alerts and client retries. Return a 4xx such as 422.
      - - '`<=` rejects transferring the exact balance. Use `<`.'
        - '`<=` rejects transferring the exact balance. Use `<`.'
        - Users cannot transfer their full balance. Use `<` instead of `<=`.
    13:
      - - The balance check is outside the transaction, so concurrent transfers can overdraw. Make the debit conditional on sufficient balance and abort otherwise.
        - The balance is checked outside the transaction, so concurrent transfers can overdraw. Make the decrement conditional on `balanceCents >= cents` and abort if it doesn't match.
        - Concurrent transfers can overdraw the wallet because the balance check is outside the transaction. Make the debit conditional on `balanceCents >= cents` and roll back if no row matches.
    15:
      - - '`fromId` and `toId` are swapped, so the ledger records the transfer backwards.'
        - '`fromId` and `toId` are swapped, so the ledger records the transfer backwards.'
        - The ledger records every transfer in the wrong direction. Pass `fromId` and `toId` unswapped.
      - - '`cents / 100` stores dollars in `amountCents`. Pass `cents`.'
        - '`cents / 100` stores dollars in `amountCents`. Pass `cents`.'
        - 'The ledger records a hundredth of the amount moved, or rejects the fractional value. Use `amountCents: cents`.'
- code: |
    const fs = require("node:fs");
    const path = require("node:path");
    const express = require("express");
    const { requireStaff } = require("./auth");

    const router = express.Router();
    const ROOT = "/srv/recordings";

    // Serves MP3 call recordings to support staff. Browsers may cache for one hour.
    router.get("/recordings", requireStaff, (req, res) => {
      const file = path.join(ROOT, req.query.name);
      if (!fs.existsSync(file)) return res.sendStatus(404);
      res.set("Content-Type", "audio/mpeg");
      res.set("Cache-Control", "public, max-age=3600000");
      fs.createReadStream(file, { encoding: "utf8" }).pipe(res);
    });

    module.exports = router;
  lines:
    11:
      - - A missing or repeated `name` makes `path.join` throw. Return 400 unless it is a non-empty string.
        - A missing or repeated `name` makes `path.join` throw, giving a 500. Require a string and return 400 otherwise.
        - A missing or repeated `name` parameter throws and returns 500. Return 400 unless it is a non-empty string.
      - - '`../` in `name` allows reading files outside `ROOT`. Reject paths that resolve outside it.'
        - A `name` containing `../` can read files outside `ROOT`. Resolve the path and check it stays inside.
        - Staff can read any file the server can access by putting `../` in `name`. Resolve the path and reject anything outside `ROOT`.
    14:
      - - '`public` lets shared caches serve staff-only recordings to anyone. Use `private`.'
        - '`public` lets shared caches serve staff-only recordings to anyone. Use `private`.'
        - Shared caches can serve confidential recordings to people who are not signed in. Use `private` instead of `public`.
      - - '`max-age` is in seconds, so this is about 42 days. Use `3600`.'
        - '`max-age` is in seconds, so this is about 42 days. Use `3600`.'
        - Recordings stay cached for about 42 days because `max-age` is in seconds. Use `3600`.
    15:
      - - A read error, such as `name` being a directory, is unhandled and crashes the process. Handle stream errors or use `res.sendFile`.
        - The read stream has no error handler, so a directory or unreadable file crashes the process. Handle `error` or use `res.sendFile`.
        - A read error, such as `name` pointing to a directory, crashes the server. Handle stream errors with `stream.pipeline` or use `res.sendFile`.
      - - Decoding as UTF-8 corrupts the MP3 data. Remove `encoding`.
        - Decoding as UTF-8 corrupts the MP3 data. Remove the `encoding` option.
        - Recordings arrive corrupted because the MP3 bytes are decoded as UTF-8. Remove the `encoding` option.
- code: |
    import { redis } from "./redis";
    import type { Forecast } from "./types";

    const TTL_MS = 10 * 60 * 1000;
    const BASE = process.env.WEATHER_URL;

    /** Returns the forecast for a city in the requested units, cached for ten minutes. */
    export async function getForecast(city: string, units: "metric" | "imperial"): Promise<Forecast> {
      const key = `forecast:${city.toLowerCase()}`;
      const cached = await redis.get(key);
      if (cached) return JSON.parse(cached);

      const res = await fetch(`${BASE}/forecast?city=${city}&units=metric`, { signal: AbortSignal.timeout(5000) });
      const forecast = await res.json();
      await redis.set(key, forecast, "EX", TTL_MS);
      return forecast;
    }
  lines:
    9:
      - - The cache key omits `units`, so metric and imperial requests share an entry. Add it to the key.
        - The key omits `units`, so metric and imperial requests share one cache entry. Include it.
        - Callers can get a cached forecast in the wrong units because both systems share a key. Include `units` in it.
    13:
      - - '`units=metric` is hard-coded, so imperial requests get metric data. Use the `units` argument.'
        - '`units=metric` is hard-coded, so imperial requests get metric data. Use the `units` argument.'
        - Callers asking for imperial get metric values. Send `units=${units}`.
      - - '`city` is not encoded, so `&` or `#` alters the query. Use `encodeURIComponent`.'
        - '`city` isn''t URL-encoded, so `&` or `#` alters the query. Use `encodeURIComponent`.'
        - A city containing `&` or `#` breaks the query or injects parameters. Use `encodeURIComponent(city)`.
    14:
      - - Error responses are cached and returned as forecasts. Check `res.ok` first.
        - Error responses are returned and cached as forecasts. Check `res.ok` first.
        - Upstream error bodies are returned and cached as forecasts. Throw when `!res.ok` before parsing.
    15:
      - - '`EX` takes seconds, so this caches for almost seven days. Use `PX`.'
        - '`EX` takes seconds, so this caches for almost seven days. Use `PX`.'
        - Forecasts stay cached for almost seven days because `EX` takes seconds. Use `"PX"` with `TTL_MS`.
      - - The object is stored as `[object Object]`, so `JSON.parse` fails on cache hits. Use `JSON.stringify(forecast)`.
        - The object is stored as `[object Object]`, so `JSON.parse` fails on cache hits. Use `JSON.stringify(forecast)`.
        - Caching breaks because the object is rejected or stored as `[object Object]`, which `JSON.parse` cannot read. Store `JSON.stringify(forecast)`.
- code: |
    import { useEffect, useState } from "react";

    type Hit = { id: string; title: string };

    export function ProductSearch({ onPick }: { onPick: (id: string) => void }) {
      const [query, setQuery] = useState("");
      const [hits, setHits] = useState<Hit[]>([]);

      useEffect(() => {
        fetch(`/api/search?q=${query}`).then((r) => r.json()).then(setHits);
      }, [query, hits]);

      return (
        <div>
          <input aria-label="Search products" value={query} onChange={(e) => setQuery(e.target.value)} />
          {hits.map((hit) => (
            <div key={hit.id} onClick={() => onPick(hit.title)}>{hit.title}</div>
          ))}
        </div>
      );
    }
  lines:
    10:
      - - A slow earlier response can overwrite newer results. Abort or ignore stale requests in the effect cleanup.
        - A slow earlier response can overwrite newer results. Abort or ignore it in the effect cleanup.
        - A slow earlier response can replace the results for the current query. Abort or ignore the old request in the effect's cleanup.
      - - '`query` is not encoded, so searches containing `&`, `#` or `+` break. Use `encodeURIComponent`.'
        - '`query` isn''t URL-encoded, so searches with `&`, `#` or `+` break. Use `encodeURIComponent`.'
        - Searches containing `&`, `#` or `+` send the wrong text. Use `encodeURIComponent(query)`.
      - - Failed requests are unhandled, and a JSON error body will crash `hits.map`. Check `r.ok` and catch errors.
        - 'Failed requests aren''t handled: rejections go uncaught and a JSON error body crashes `hits.map`. Check `r.ok` and add a `catch`.'
        - A failed search leaves stale results or crashes `hits.map` with an error object. Check `r.ok`, catch failures and show an error state.
    11:
      - - The effect sets `hits` and depends on it, causing an endless fetch loop. Depend only on `query`.
        - Each response replaces `hits` and retriggers the effect, fetching forever. Depend only on `query`.
        - The component floods the API because each response changes `hits` and triggers another fetch. Depend on `[query]` only.
    17:
      - - A clickable `div` is not keyboard-accessible. Use a `button`.
        - A clickable `div` can't be reached or activated by keyboard. Use a `<button type="button">`.
        - Keyboard users cannot focus or select a result. Use `<button type="button">` instead of a clickable `div`.
      - - '`onPick` expects an ID but gets the title. Pass `hit.id`.'
        - '`onPick` expects an ID but receives the title. Pass `hit.id`.'
        - Picking a product gives the caller its title instead of its ID, so lookups fail. Call `onPick(hit.id)`.
- code: |
    import { useState } from "react";
    import { register } from "../api";

    export default function SignupForm({ onDone }) {
      const [form, setForm] = useState({ email: "", password: "" });
      const [error, setError] = useState("");

      async function submit(e) {
        e.preventDefault();
        if (form.password.length <= 12) setError("Use at least 12 characters");
        await register(form);
        onDone();
      }

      return (
        <form onSubmit={submit}>
          <label>Email <input type="email" required value={form.email} onChange={(e) => setForm({ ...form, email: e.target.value })} /></label>
          <label>Password <input type="text" value={form.password} onChange={(e) => setForm({ password: e.target.value })} /></label>
          {error && <p role="alert">{error}</p>}
          <button type="submit">Create account</button>
        </form>
      );
    }
  lines:
    10:
      - - |-
          **High: Failed validation does not stop submission**

          The error is set, but `register` still runs with the short password. Return early.

          ```suggestion
              if (form.password.length <= 12) return setError("Use at least 12 characters");
          ```
        - |-
          **Major: Failed validation does not stop submission**

          The error is set but `register` still runs, so short or empty passwords are submitted.

          ```suggestion
              if (form.password.length <= 12) return setError("Use at least 12 characters");
          ```
        - |-
          **High: Validation does not stop submission**

          Short or empty passwords are still sent to `register`, because execution continues after `setError`. Return when the check fails.
      - - |-
          **Medium: A 12-character password is flagged as too short**

          The message says at least 12 characters, but `<=` demands 13.

          ```suggestion
              if (form.password.length < 12) setError("Use at least 12 characters");
          ```
        - |-
          **Minor: A 12-character password is flagged**

          The message allows exactly 12 characters, but `<= 12` treats that as too short.

          ```suggestion
              if (form.password.length < 12) setError("Use at least 12 characters");
          ```
        - |-
          **Medium: A 12-character password is flagged**

          Users who follow the "at least 12" instruction exactly still get the error. Use `< 12`.

          ```suggestion
              if (form.password.length < 12) return setError("Use at least 12 characters");
          ```
    11:
      - - |-
          **Medium: Registration errors are not handled**

          A failed request becomes an unhandled rejection and the user sees no feedback.

          ```suggestion
              try {
                await register(form);
              } catch {
                setError("Could not create your account. Please try again.");
                return;
              }
          ```
        - |-
          **Major: Registration errors are not handled**

          If `register` rejects, the rejection is unhandled and the user gets no feedback.

          ```suggestion
              try { await register(form); } catch { return setError("Could not create your account. Please try again."); }
          ```
        - |-
          **Medium: Registration failures are invisible**

          On a duplicate email or network error, the form appears to do nothing and the rejection goes unhandled. Catch it and show a message.

          ```suggestion
              try { await register(form); } catch { return setError("Could not create your account. Please try again."); }
          ```
    18:
      - - |-
          **High: The password is shown in plain text**

          `type="text"` exposes it on screen and stops browsers from treating it as a password.

          ```suggestion
                <label>Password <input type="password" value={form.password} onChange={(e) => setForm({ password: e.target.value })} /></label>
          ```
        - |-
          **Major: Password is shown in plain text**

          `type="text"` leaves the password visible on screen and hides its purpose from password managers.

          ```suggestion
                <label>Password <input type="password" value={form.password} onChange={(e) => setForm({ password: e.target.value })} /></label>
          ```
        - |-
          **High: The password is shown in plain text**

          Anyone who can see the screen can read it, and browsers may save it as ordinary form text. Use `type="password"`.
      - - |-
          **High: Typing a password discards the email**

          `setForm` replaces the whole object, so `email` becomes undefined and is missing from the registration. Spread the existing state.

          ```suggestion
                <label>Password <input type="text" value={form.password} onChange={(e) => setForm({ ...form, password: e.target.value })} /></label>
          ```
        - |-
          **Critical: Typing a password discards the email**

          The setter replaces the whole state object, so `email` becomes undefined and is missing from the registration. Spread the existing form.

          ```suggestion
                <label>Password <input type="text" value={form.password} onChange={(e) => setForm({ ...form, password: e.target.value })} /></label>
          ```
        - |-
          **High: Typing a password discards the email**

          Registration is submitted without an email, because this setter replaces the whole state object. Spread the existing form.

          ```suggestion
                <label>Password <input type="password" value={form.password} onChange={(e) => setForm({ ...form, password: e.target.value })} /></label>
          ```
- code: |
    <script setup>
    import { computed } from "vue";

    // discountPercent runs from 0 to 100. Shipping is free for subtotals of $50 or more, otherwise $4.99.
    const props = defineProps({ items: Array, discountPercent: { type: Number, default: 0 } });
    const emit = defineEmits(["remove"]);
    const subtotalCents = computed(() => props.items.reduce((sum, i) => sum + i.priceCents * i.qty, 0));
    const shippingCents = computed(() => (subtotalCents.value > 50 ? 0 : 499));
    const totalCents = computed(() => subtotalCents.value * (1 - props.discountPercent) - shippingCents.value);
    </script>

    <template>
      <ul>
        <li v-for="item in items" :key="item.id">
          <span v-html="item.sellerTitle" /> × {{ item.qty }}
          <button type="button" @click="emit('remove', item.id)">Remove</button>
        </li>
      </ul>
      <p>Total: ${{ (totalCents / 100).toFixed(2) }}</p>
    </template>
  lines:
    8:
      - - |-
          **Medium: The threshold itself is excluded**

          Shipping is free at $50 or more, but `>` charges an order exactly on the threshold. Use `>=`.
        - |-
          **Minor: Threshold itself is excluded**

          Shipping is free at "$50 or more", but `>` charges an order that is exactly at the threshold. Use `>=`.

          ```suggestion
          const shippingCents = computed(() => (subtotalCents.value >= 5000 ? 0 : 499));
          ```
      - - |-
          **High: Free-shipping threshold is in dollars, not cents**

          Any subtotal over 50 cents ships free. $50 is 5,000 cents.

          ```suggestion
          const shippingCents = computed(() => (subtotalCents.value >= 5000 ? 0 : 499));
          ```
        - |-
          **Major: Free-shipping threshold is 50 cents**

          `subtotalCents` is in cents, so nearly every order ships free. $50 is 5000 cents.

          ```suggestion
          const shippingCents = computed(() => (subtotalCents.value > 5000 ? 0 : 499));
          ```
        - |-
          **High: Free shipping starts at 51 cents**

          Almost every order ships free, because a subtotal in cents is compared with 50. Compare with 5000, inclusively, so that exactly $50 qualifies.

          ```suggestion
          const shippingCents = computed(() => (subtotalCents.value >= 5000 ? 0 : 499));
          ```
    9:
      - - |-
          **High: Shipping is subtracted**

          The shipping fee lowers the total by $4.99 instead of adding to it.

          ```suggestion
          const totalCents = computed(() => subtotalCents.value * (1 - props.discountPercent) + shippingCents.value);
          ```
        - |-
          **Major: Shipping is subtracted**

          The shipping fee lowers the total by $4.99 instead of raising it.

          ```suggestion
          const totalCents = computed(() => subtotalCents.value * (1 - props.discountPercent) + shippingCents.value);
          ```
        - |-
          **High: Shipping is subtracted**

          Orders that owe shipping get $4.99 off instead, leaving the total $9.98 too low. Add it.

          ```suggestion
          const totalCents = computed(() => Math.round(subtotalCents.value * (1 - props.discountPercent / 100)) + shippingCents.value);
          ```
      - - |-
          **High: The percentage is used as a fraction**

          A 10% discount multiplies the subtotal by -9. Divide it by 100.

          ```suggestion
          const totalCents = computed(() => subtotalCents.value * (1 - props.discountPercent / 100) - shippingCents.value);
          ```
        - |-
          **Critical: Percentage used as a fraction**

          `discountPercent` runs from 0 to 100, so a 10% discount multiplies the subtotal by -9. Divide it by 100.

          ```suggestion
          const totalCents = computed(() => subtotalCents.value * (1 - props.discountPercent / 100) - shippingCents.value);
          ```
        - |-
          **High: The percentage is used as a fraction**

          A 10% discount multiplies the subtotal by -9 and shows a negative total. Divide `discountPercent` by 100.
    15:
      - - |-
          **Critical: XSS through the seller title**

          `v-html` renders seller-controlled markup, letting a seller run scripts in a buyer's session. Render it as text.

          ```suggestion
                <span>{{ item.sellerTitle }}</span> × {{ item.qty }}
          ```
        - |-
          **Critical: XSS through the seller title**

          `v-html` renders seller-controlled text as raw HTML, letting a seller run script in the buyer's cart. Use text interpolation.

          ```suggestion
                <span>{{ item.sellerTitle }}</span> × {{ item.qty }}
          ```
        - |-
          **Critical: Seller titles allow XSS**

          A seller can run script in shoppers' sessions through a product title, because `v-html` does not escape it. Render it as text.

          ```suggestion
                <span>{{ item.sellerTitle }}</span> × {{ item.qty }}
          ```
- code: |
    import { useEffect, type ReactNode } from "react";
    import { FocusTrap } from "focus-trap-react";

    type Props = { open: boolean; title: string; onClose: () => void; children: ReactNode };

    /** Accessible modal. Closes on Escape or a click on the backdrop. */
    export function Modal({ open, title, onClose, children }: Props) {
      if (!open) return null;
      useEffect(() => {
        document.addEventListener("keydown", (e) => e.key === "Esc" && onClose());
      }, [onClose]);

      return (
        <div className="backdrop" onClick={(e) => e.target === e.currentTarget && onClose()}>
          <FocusTrap>
            <div role="dialog" aria-modal="true" aria-hidden={open} aria-labelledby="modal-heading">
              <h2 id="modal-title">{title}</h2>
              {children}
              <button type="button" onClick={onClose}>Close</button>
            </div>
          </FocusTrap>
        </div>
      );
    }
  lines:
    8:
      - - |-
          **High: Early return makes the hook conditional**

          `useEffect` is only called while the modal is open, which breaks the Rules of Hooks when `open` changes. Move this return below the effect, check `open` inside the effect and add it to the dependencies.
        - |-
          **Critical: Early return makes the hook conditional**

          `useEffect` is only called while `open` is true, which breaks the Rules of Hooks when the modal toggles. Move this return below the effect and check `open` inside it.
        - |-
          **High: The hook is called conditionally**

          Toggling `open` changes which hooks run, which can raise React errors and skip effect cleanup. Move this return below `useEffect`, and check `open` inside the effect with it listed as a dependency.
    10:
      - - |-
          **High: Escape does not close the modal**

          Current browsers report the key as `"Escape"`, not `"Esc"`.

          ```suggestion
              document.addEventListener("keydown", (e) => e.key === "Escape" && onClose());
          ```
        - |-
          **Major: Escape key never matches**

          Modern browsers report the key as `"Escape"`, so this handler never closes the modal.

          ```suggestion
              document.addEventListener("keydown", (e) => e.key === "Escape" && onClose());
          ```
        - |-
          **Medium: Escape never calls `onClose`**

          Keyboard users cannot dismiss the dialog with Escape, because current browsers report the key as `"Escape"`, not `"Esc"`. Compare with `"Escape"`.
      - - |-
          **Medium: The keydown listener is never removed**

          Each effect run adds another listener that survives closing and unmounting, so stale `onClose` callbacks pile up. Name the handler and return a cleanup that calls `removeEventListener`.
        - |-
          **Major: Key listener is never removed**

          Each effect run adds another listener, so stale `onClose` callbacks pile up and remain after unmount. Name the handler and return a cleanup that calls `removeEventListener`.
        - |-
          **Medium: Key listeners are never removed**

          Listeners pile up whenever `onClose` changes and survive unmount, so one key press can call many stale callbacks. Return a cleanup function.

          ```suggestion
              const onKey = (e: KeyboardEvent) => { if (e.key === "Escape") onClose(); };
              document.addEventListener("keydown", onKey);
              return () => document.removeEventListener("keydown", onKey);
          ```
    15:
      - - |-
          **Medium: The focus trap blocks backdrop clicks**

          By default the trap cancels clicks outside its child. The backdrop is outside it, so its `onClick` never runs.

          ```suggestion
                <FocusTrap focusTrapOptions={{ allowOutsideClick: true }}>
          ```
        - |-
          **Medium: The focus trap blocks backdrop clicks**

          Clicking the backdrop does not close the modal, because focus-trap cancels clicks outside its child by default. Allow them through.

          ```suggestion
                <FocusTrap focusTrapOptions={{ allowOutsideClick: true }}>
          ```
    16:
      - - |-
          **Medium: `aria-labelledby` points to a missing id**

          The heading's id is `modal-title`, so the dialog has no accessible name.

          ```suggestion
                  <div role="dialog" aria-modal="true" aria-hidden={open} aria-labelledby="modal-title">
          ```
        - |-
          **Minor: Label points to a missing id**

          The heading's id is `modal-title`, not `modal-heading`, so the dialog has no accessible name.

          ```suggestion
                  <div role="dialog" aria-modal="true" aria-hidden={open} aria-labelledby="modal-title">
          ```
        - |-
          **Medium: The label points at a missing ID**

          The dialog is announced without a name, because the heading's ID is `modal-title`, not `modal-heading`. Make them match.

          ```suggestion
                  <div role="dialog" aria-modal="true" aria-labelledby="modal-title">
          ```
      - - |-
          **High: The open dialog is hidden from screen readers**

          `aria-hidden={open}` is true whenever the dialog is rendered. Remove it.

          ```suggestion
                  <div role="dialog" aria-modal="true" aria-labelledby="modal-heading">
          ```
        - |-
          **Major: Open dialog is hidden from screen readers**

          `aria-hidden={open}` is true whenever the dialog renders, removing it from the accessibility tree while focus is trapped inside.

          ```suggestion
                  <div role="dialog" aria-modal="true" aria-labelledby="modal-heading">
          ```
        - |-
          **High: The open dialog is hidden from screen readers**

          Screen reader users are trapped in content they cannot perceive, since `aria-hidden` is true whenever the modal is shown. Remove the attribute.
- code: |
    <script setup>
    import { ref, onMounted } from "vue";
    import { fetchHosts } from "../api";

    // Shows the five busiest hosts, refreshed every 30 seconds.
    const hosts = ref([]);
    async function refresh() {
      const all = await fetchHosts();
      hosts.value = all.sort((a, b) => a.cpuPercent - b.cpuPercent).slice(1, 5);
    }
    onMounted(() => {
      refresh();
      setInterval(refresh, 30);
    });
    </script>

    <template>
      <ol aria-label="Busiest hosts">
        <li v-for="h in hosts" :key="h.id">
          {{ h.name }}: {{ h.cpuPercent }}% CPU, {{ (h.memoryBytes / 1024 ** 2).toFixed(1) }} GiB
        </li>
      </ol>
    </template>
  lines:
    8:
      - - |-
          **Low: Fetch failures are not handled**

          A failed poll causes an unhandled rejection and leaves stale figures on screen with no warning. Catch the error and show an error state.
        - |-
          **Medium: Failed refreshes are silent**

          During an API outage, operators see stale figures or an empty list with no warning. Catch the rejection and show an error or stale-data notice.
    9:
      - - |-
          **Medium: The slice skips the first host**

          `slice(1, 5)` returns four hosts and omits the top-ranked one.

          ```suggestion
            hosts.value = all.sort((a, b) => a.cpuPercent - b.cpuPercent).slice(0, 5);
          ```
        - |-
          **Major: Slice skips the first host**

          `slice(1, 5)` drops the top entry and returns four hosts instead of five.

          ```suggestion
            hosts.value = all.sort((a, b) => a.cpuPercent - b.cpuPercent).slice(0, 5);
          ```
        - |-
          **High: The top host is dropped**

          `slice(1, 5)` shows only four hosts and omits the one ranked first. Start at 0.

          ```suggestion
            hosts.value = all.sort((a, b) => b.cpuPercent - a.cpuPercent).slice(0, 5);
          ```
      - - |-
          **High: The least busy hosts are shown**

          The sort is ascending by CPU. Sort descending.

          ```suggestion
            hosts.value = all.sort((a, b) => b.cpuPercent - a.cpuPercent).slice(1, 5);
          ```
        - |-
          **Major: Least busy hosts are listed**

          The comparator sorts CPU usage ascending, so the idlest hosts come first.

          ```suggestion
            hosts.value = all.sort((a, b) => b.cpuPercent - a.cpuPercent).slice(1, 5);
          ```
        - |-
          **High: The idlest hosts are shown**

          Overloaded hosts never appear, because the sort is ascending. Use `b.cpuPercent - a.cpuPercent`.
    13:
      - - |-
          **High: Polls every 30 milliseconds**

          `setInterval` takes milliseconds, so each viewer sends about 33 requests a second.

          ```suggestion
            setInterval(refresh, 30_000);
          ```
        - |-
          **Critical: Polls every 30 milliseconds**

          `setInterval` takes milliseconds, so each tab sends about 33 requests a second.

          ```suggestion
            setInterval(refresh, 30_000);
          ```
        - |-
          **High: Polling runs every 30 milliseconds**

          Each open tab sends about 33 requests a second to the API. The delay is in milliseconds.

          ```suggestion
            setInterval(refresh, 30_000);
          ```
      - - |-
          **Medium: The interval is never cleared**

          Polling continues after unmount, and each remount adds another timer. Keep the id and call `clearInterval` in `onUnmounted`.
        - |-
          **Major: Interval is never cleared**

          Polling continues after unmount and every remount adds another timer. Keep the id and call `clearInterval` in `onUnmounted`.
        - |-
          **Medium: The timer is never cleared**

          Polling continues after the user navigates away, and each visit adds another timer. Keep the interval ID and call `clearInterval` in `onUnmounted`.
    20:
      - - |-
          **Medium: MiB is labelled as GiB**

          Dividing bytes by `1024 ** 2` gives MiB, overstating memory 1,024 times.

          ```suggestion
                {{ h.name }}: {{ h.cpuPercent }}% CPU, {{ (h.memoryBytes / 1024 ** 3).toFixed(1) }} GiB
          ```
        - |-
          **Minor: MiB labelled as GiB**

          Dividing bytes by `1024 ** 2` gives MiB, so memory appears 1,024 times too large.

          ```suggestion
                {{ h.name }}: {{ h.cpuPercent }}% CPU, {{ (h.memoryBytes / 1024 ** 3).toFixed(1) }} GiB
          ```
        - |-
          **Medium: MiB is labelled as GiB**

          Memory is overstated 1,024 times, so 8 GiB shows as 8192.0 GiB. Divide by `1024 ** 3`.

          ```suggestion
                {{ h.name }}: {{ h.cpuPercent }}% CPU, {{ (h.memoryBytes / 1024 ** 3).toFixed(1) }} GiB
          ```
- code: |
    import { useState } from "react";

    /** Calendar cell for a booking. Shows its local start date as D/M/YYYY and its length. */
    export function BookingCard({ booking, onCancel }) {
      const [busy, setBusy] = useState(false);
      const start = new Date(booking.startIso);
      const end = new Date(booking.endIso);
      const date = `${start.getDay()}/${start.getMonth()}/${start.getFullYear()}`;
      const minutes = Math.round((start - end) / 1000);

      async function cancel() {
        setBusy(true);
        await onCancel(booking.id);
        setBusy(false);
      }

      return (
        <article>
          <h3>{booking.room}</h3>
          <p>{date} · {minutes} min</p>
          <button type="button" disabled={busy} onClick={cancel}>Cancel booking</button>
        </article>
      );
    }
  lines:
    8:
      - - |-
          **High: The month is off by one**

          `getMonth()` is zero-based, so January is shown as 0.

          ```suggestion
            const date = `${start.getDay()}/${start.getMonth() + 1}/${start.getFullYear()}`;
          ```
        - |-
          **Major: Month is off by one**

          `getMonth()` is zero-based, so January displays as 0 and December as 11.

          ```suggestion
            const date = `${start.getDay()}/${start.getMonth() + 1}/${start.getFullYear()}`;
          ```
        - |-
          **High: The month is off by one**

          January shows as month 0 and every booking appears a month early. Add 1 to `getMonth()`.

          ```suggestion
            const date = `${start.getDate()}/${start.getMonth() + 1}/${start.getFullYear()}`;
          ```
      - - |-
          **High: `getDay()` returns the weekday**

          It gives 0 to 6 rather than the day of the month. Use `getDate()`.

          ```suggestion
            const date = `${start.getDate()}/${start.getMonth()}/${start.getFullYear()}`;
          ```
        - |-
          **Major: Weekday shown as the day of the month**

          `getDay()` returns the weekday, 0 to 6. Use `getDate()`.

          ```suggestion
            const date = `${start.getDate()}/${start.getMonth()}/${start.getFullYear()}`;
          ```
        - |-
          **High: The weekday is shown as the day**

          Users see the wrong booking date, because `getDay()` returns the weekday from 0 to 6. Use `getDate()`.
    9:
      - - |-
          **High: The duration is in seconds**

          Dividing milliseconds by 1,000 gives seconds, but the value is shown as minutes. Divide by 60,000.

          ```suggestion
            const minutes = Math.round((start - end) / 60_000);
          ```
        - |-
          **Major: Seconds displayed as minutes**

          Dividing milliseconds by 1000 gives seconds, so the length is 60 times too large.

          ```suggestion
            const minutes = Math.round((start - end) / 60_000);
          ```
        - |-
          **Medium: Seconds are labelled as minutes**

          A one-hour booking would read "3600 min". Divide the milliseconds by 60,000.

          ```suggestion
            const minutes = Math.round((end - start) / 60_000);
          ```
      - - |-
          **High: The duration is negative**

          The operands are reversed. Subtract the start from the end.

          ```suggestion
            const minutes = Math.round((end - start) / 1000);
          ```
        - |-
          **Major: Duration is negative**

          The operands are reversed, so every valid booking has a negative length.

          ```suggestion
            const minutes = Math.round((end - start) / 1000);
          ```
        - |-
          **Medium: The duration is negative**

          Every valid booking shows a negative length because the operands are reversed. Use `end - start`.
    13:
      - - |-
          **Medium: A failed cancellation leaves the button disabled**

          If `onCancel` rejects, `setBusy(false)` is skipped and the user cannot retry. Wrap the call in `try` and reset `busy` in `finally`.
        - |-
          **Major: Failed cancellation leaves the button disabled**

          If `onCancel` rejects, `setBusy(false)` is skipped and the user cannot retry. Wrap the call in `try` and reset `busy` in `finally`.
        - |-
          **Medium: A failed cancel leaves the button disabled**

          If `onCancel` rejects, `setBusy(false)` never runs, so the user cannot retry and is not told why. Reset `busy` in a `finally` block and show the error.
- code: |
    import { useState, type ChangeEvent } from "react";

    const MAX_MB = 5;

    export function AvatarUpload({ initialUrl }: { initialUrl: string }) {
      const [preview, setPreview] = useState(initialUrl);
      const [message, setMessage] = useState("");
      async function onChange(e: ChangeEvent<HTMLInputElement>) {
        const file = e.target.files?.[0];
        if (file.size > MAX_MB * 1024) return setMessage(`Choose an image under ${MAX_MB} MB`);
        setPreview(URL.createObjectURL(file));
        const body = new FormData();
        body.append("avatar", file);
        fetch("/api/me/avatar", { method: "GET", body, headers: { "Content-Type": "application/json" } });
        setMessage("Avatar saved");
      }
      return (
        <div>
          <img src={preview} alt="Your avatar" width={96} height={96} />
          <label>New avatar <input type="file" accept="image/*" onChange={onChange} /></label>
          <p role="status">{message}</p>
        </div>
      );
    }
  lines:
    10:
      - - |-
          issue (blocking): `file` may be undefined

          When the selection is cleared, `file.size` throws. It also fails strict type checking. Add `if (!file) return;` first.
        - |-
          issue (blocking): `file` may be undefined

          When the selection is empty, such as after cancelling the picker, `file.size` throws. Add `if (!file) return;` first.
        - |-
          issue (blocking): An empty selection throws

          Clearing or cancelling the picker can leave `file` undefined, so `file.size` throws; strict TypeScript rejects this too. Add `if (!file) return;` first.
      - - |-
          issue (blocking): The size limit is 5 KB rather than 5 MB

          `file.size` is in bytes, so almost every photo is rejected. Use `MAX_MB * 1024 * 1024`.
        - |-
          issue (blocking): The size limit is 5 KB rather than 5 MB

          `file.size` is in bytes, so almost every image is rejected. Compare against `MAX_MB * 1024 * 1024`.
        - |-
          issue (blocking): The limit is 5 KB, not 5 MB

          Nearly every photo is rejected as too large, because `file.size` is in bytes. Compare with `MAX_MB * 1024 * 1024`.
    11:
      - - |-
          issue (non-blocking): Object URLs are never revoked

          Each selected file is retained until the page unloads. Call `URL.revokeObjectURL` when the preview is replaced and on unmount.
        - |-
          issue (non-blocking): Object URLs are never revoked

          Each selection keeps its file alive until the page unloads. Call `URL.revokeObjectURL` when the preview changes and on unmount.
        - |-
          issue (non-blocking): Preview URLs are never released

          Each chosen image stays in memory until the page unloads. Call `URL.revokeObjectURL` when the preview is replaced and on unmount.
    14:
      - - |-
          issue (blocking): A GET request cannot have a body

          `fetch` rejects with a `TypeError`, so nothing is uploaded. Use POST or PUT, whichever the endpoint expects.
        - |-
          issue (blocking): A GET request cannot have a body

          `fetch` rejects with a `TypeError`, so nothing is uploaded. Use `POST` or `PUT`.
        - |-
          issue (blocking): A GET request cannot carry the upload

          No avatar is ever sent, because `fetch` rejects a GET with a body. Use the endpoint's POST or PUT method.
      - - |-
          issue (blocking): The content type does not match the body

          `FormData` is multipart, and the server cannot parse it when it is labelled as JSON. Remove the header so the browser sets it with the boundary.
        - |-
          issue (blocking): The content type does not match the body

          The body is multipart `FormData`, so the server cannot parse it as JSON. Remove the header and let the browser set it along with the boundary.
        - |-
          issue (blocking): Multipart data is labelled as JSON

          The server cannot parse the upload, because this header replaces the multipart type and its boundary. Remove it and let the browser set `Content-Type`.
    15:
      - - |-
          issue (blocking): Success is shown regardless of the upload result

          The request is not awaited or checked, so failures still display "Avatar saved". Await it, check `response.ok` and show an error when it fails.
        - |-
          issue (blocking): Success is reported without waiting for the upload

          "Avatar saved" appears even when the request fails. Await `fetch`, check `response.ok` and show an error on failure.
        - |-
          issue (blocking): Success is shown regardless of the result

          Users see "Avatar saved" even when the upload fails. Await the request, check `response.ok`, and on failure show an error and restore the previous preview.
- code: |
    name: PR checks
    on: pull_request_target
    permissions: write-all
    jobs:
      test:
        runs-on: ubuntu-latest
        timeout-minutes: 15
        steps:
          - uses: actions/checkout@v4
            with:
              ref: ${{ github.event.pull_request.head.sha }}
          - uses: actions/setup-node@v4
            with: { node-version: 22, cache: npm }
          - run: npm ci
          - name: Run tests and save the log
            run: npm test 2>&1 > test.log || true
          - name: Add the PR title to the job summary
            run: echo "Checked ${{ github.event.pull_request.title }}" >> "$GITHUB_OUTPUT"
  lines:
    2:
      - - |-
          issue (blocking): Untrusted PR code runs in a privileged workflow

          `pull_request_target` combined with checking out the PR head lets a fork run its npm scripts with the base repository's token. Use `pull_request`.
        - |-
          issue (blocking): Untrusted PR code runs in a privileged workflow

          `pull_request_target` runs with the base repository's token, and this job checks out the PR head and runs its npm scripts. Any fork author can execute code with that access. Use `pull_request`.
        - |-
          issue (blocking, security): Fork code runs in a privileged context

          Anyone who opens a PR can run code with the base repository's token, because this trigger is combined with checking out the PR head and running its npm scripts. Use `pull_request`.
    3:
      - - |-
          issue (blocking): The token has far more access than it needs

          `write-all` lets any step modify the repository, although this job only runs tests. Use `permissions: { contents: read }`.
        - |-
          issue (blocking): The token has far more permission than needed

          `write-all` lets any compromised step modify the repository, although this job only reads code. Use `permissions: { contents: read }`.
        - |-
          issue (blocking, security): The token can write to everything

          A compromised dependency or test could push code or alter releases. This job only needs `permissions: { contents: read }`.
    16:
      - - |-
          issue (non-blocking): stderr is missing from the log

          `2>&1` is applied before stdout is redirected, so errors never reach `test.log`. Use `> test.log 2>&1`.
        - |-
          issue (non-blocking): stderr is missing from the log

          Redirections apply left to right, so `2>&1 > test.log` sends stderr to the console and only stdout to the file. Use `> test.log 2>&1`.
        - |-
          issue (non-blocking): The log omits stderr

          Error output is missing from `test.log`, because stderr is duplicated before stdout is redirected. Use `> test.log 2>&1`.
      - - |-
          issue (blocking): Test failures are masked

          `|| true` makes the check pass even when tests fail. Remove it.
        - |-
          issue (blocking): Test failures are swallowed

          `|| true` makes the step succeed whatever the tests do, so broken PRs get a green check. Remove it.
        - |-
          issue (blocking): Failing tests pass the check

          Broken PRs get a green result because `|| true` discards the exit status. Remove it, and put `if: always()` on later steps that must still run.
    18:
      - - |-
          issue (blocking): The summary is written to the wrong file

          `$GITHUB_OUTPUT` expects `name=value` entries, so this normally fails the step and adds no summary. Use `$GITHUB_STEP_SUMMARY`.
        - |-
          issue (blocking): The summary is written to the wrong file

          `$GITHUB_OUTPUT` expects `name=value` entries, so this produces a format error and no summary. Write to `$GITHUB_STEP_SUMMARY`.
        - |-
          issue (blocking): The summary is written to the wrong file

          No summary appears, and the step normally fails because `GITHUB_OUTPUT` expects `name=value` lines. Write to `$GITHUB_STEP_SUMMARY`.
      - - |-
          issue (blocking): Script injection through the PR title

          The title is expanded into the script before the shell runs, so a title containing `$(...)` executes commands. Pass it through `env` and use `"$PR_TITLE"`.
        - |-
          issue (blocking): The PR title allows script injection

          The expression is substituted before the shell runs, so a title containing `$(...)` executes commands. Pass it through `env` and reference `"$PR_TITLE"`.
        - |-
          issue (blocking, security): The PR title is injected into the shell

          A PR author can run commands on the runner through the title, since the expression is expanded before the shell parses the script. Pass it through `env:` and refer to `"$PR_TITLE"`.
- code: |
    name: Nightly backup
    on:
      schedule:
        # Once a day at 02:00 UTC, Monday to Friday
        - cron: "* 2 * * 0-4"
    permissions: { contents: read, id-token: write }
    jobs:
      backup:
        runs-on: ubuntu-latest
        timeout-minutes: 45
        steps:
          - uses: aws-actions/configure-aws-credentials@v4
            with:
              role-to-assume: ${{ secrets.BACKUP_ROLE_ARN }}
              aws-region: eu-west-1
          - name: Dump customer tables and data
            run: pg_dump --schema-only "$DATABASE_URL" | gzip > dump.sql.gz
            env:
              DATABASE_URL: ${{ secrets.PROD_DATABASE_URL }}
          - name: Upload as YYYY-MM-DD
            run: aws s3 cp dump.sql.gz "s3://${{ vars.BACKUP_BUCKET }}/$(date +%Y-%M-%d).sql.gz" --acl public-read
  lines:
    5:
      - - |-
          issue (blocking): The weekday range is Sunday to Thursday

          Day 0 is Sunday, so Friday's backup is missed. Use `1-5`.
        - |-
          issue (blocking): The weekday range is Sunday to Thursday

          Cron day 0 is Sunday, so Friday gets no backup. Use `1-5`.
        - |-
          issue (blocking): The schedule covers Sunday to Thursday

          Friday gets no backup, because cron day 0 is Sunday. Use `0 2 * * 1-5`.
      - - |-
          issue (blocking): The schedule fires throughout the 02:00 hour

          A `*` in the minute field triggers repeated backups from 02:00 to 02:59 instead of one. Set the minute to `0`.
        - |-
          issue (blocking): The schedule fires throughout the 02:00 hour

          A `*` minute field matches every minute, so production is dumped repeatedly instead of once. Set the minute to `0`.
        - |-
          issue (blocking): The backup is scheduled repeatedly for an hour

          Production is dumped over and over between 02:00 and 02:59, because the minute field is `*`. Set it to `0`.
    17:
      - - |-
          issue (blocking): A failed dump is masked by `gzip`

          The default shell runs without `pipefail`, so an empty or partial dump is uploaded and the job passes. Set `shell: bash` or add `set -o pipefail`.
        - |-
          issue (blocking): A failed dump is hidden by the pipe

          The default shell has no `pipefail`, so `gzip` succeeds and an empty or truncated backup is uploaded. Set `shell: bash` or add `set -o pipefail`.
        - |-
          issue (blocking): A failed dump is uploaded as a success

          The default shell has no `pipefail`, so `gzip` masks a `pg_dump` failure and an empty or partial backup is stored. Set `shell: bash` on the step or add `set -o pipefail`.
      - - |-
          issue (blocking): The backup contains no data

          `--schema-only` dumps only definitions, so customer rows cannot be restored. Remove the flag.
        - |-
          issue (blocking): The backup contains no data

          `--schema-only` dumps definitions without rows, so customer data cannot be restored. Remove the flag.
        - |-
          issue (blocking): The backup contains no data

          A restore would produce empty customer tables. Remove `--schema-only`.
    21:
      - - |-
          issue (blocking): The object name uses minutes for the month

          `%M` is the minute, so names are wrong and can overwrite backups from earlier months. Use `%Y-%m-%d`.
        - |-
          issue (blocking): The file name uses minutes instead of the month

          `%M` is the minute, so keys are misdated and can overwrite backups from other months. Use `%Y-%m-%d`.
        - |-
          issue (blocking): The key uses minutes for the month

          Backups get wrong dates and can overwrite those from the same day of an earlier month. Use `date +%Y-%m-%d`.
      - - |-
          issue (blocking): The production backup is made public

          `--acl public-read` lets anyone download the dump from a predictable key. Remove the ACL and keep the bucket private.
        - |-
          issue (blocking): The production dump is made public

          `--acl public-read` lets anyone download the backup from a predictable key. Remove the ACL and keep the bucket private.
        - |-
          issue (blocking, security): The production dump is made public

          Anyone could download the backup from its guessable URL; if the bucket blocks public ACLs, the upload fails instead. Remove `--acl public-read`.
- code: |
    FROM node:22-slim AS build
    WORKDIR /app
    COPY package.json package-lock.json ./
    RUN npm ci
    COPY tsconfig.json ./
    COPY src ./src
    RUN npm run build && npm prune --omit=dev

    FROM node:22-slim
    WORKDIR /app
    RUN apt-get install curl
    COPY --from=build /app/node_modules ./node_modules
    COPY --from=builder /app/dist ./dist
    ENV NODE_ENV=production PORT=3000
    EXPOSE 3000
    USER node
    HEALTHCHECK --interval=30s --timeout=3s CMD curl -fsS http://localhost:8080/health || exit 0
    CMD ["node", "--inspect=0.0.0.0:9229", "dist/server.js"]
  lines:
    11:
      - - |-
          issue (blocking): The install waits for confirmation

          Without `-y`, apt aborts at its prompt in a non-interactive build. Use `apt-get install -y curl`.
        - |-
          issue (blocking): The install waits for confirmation

          Without `-y`, apt prompts about curl's dependencies and aborts in a non-interactive build. Use `apt-get install -y curl`.
        - |-
          issue (blocking): The install waits for confirmation

          Even with package lists, the build aborts at apt's prompt because there is no input. Use `apt-get install -y --no-install-recommends curl`.
      - - |-
          issue (blocking): Package lists are not fetched before installing

          The slim image ships without apt lists, so the build cannot locate curl. Run `apt-get update` first in the same `RUN`.
        - |-
          issue (blocking): Package lists are not fetched before installing

          The slim image ships without apt lists, so the build fails with "Unable to locate package curl". Run `apt-get update` first in the same `RUN`.
        - |-
          issue (blocking): The package lists are missing

          The build fails with "Unable to locate package curl", because the slim image ships without apt lists. Run `apt-get update` first in the same `RUN`.
    13:
      - - |-
          issue (blocking): There is no `builder` stage

          The stage is named `build`, so Docker tries to pull an image called `builder`. Use `--from=build`.
        - |-
          issue (blocking): No stage is named `builder`

          The first stage is `build`, so Docker tries to pull an image called `builder` and fails. Use `--from=build`.
        - |-
          issue (blocking): There is no stage named `builder`

          The build fails when Docker tries to pull an external image called `builder`. Use `--from=build`.
    17:
      - - |-
          issue (blocking): The health check reports failures as healthy

          `|| exit 0` turns a curl error into success, so a dead server still looks healthy. Use `|| exit 1`.
        - |-
          issue (blocking): A failed health check counts as healthy

          `|| exit 0` turns every curl failure into success, so a broken server is never marked unhealthy. Use `|| exit 1`.
        - |-
          issue (blocking): The health check can never report failure

          A broken server is still marked healthy, because `|| exit 0` turns curl errors into success. Use `|| exit 1`.
      - - |-
          issue (blocking): The health check probes the wrong port

          The app is configured for port 3000, but this checks 8080. Use `http://localhost:${PORT}/health`.
        - |-
          issue (blocking): The health check probes the wrong port

          The app is configured for port 3000, so requests to 8080 never reach it. Probe port 3000.
        - |-
          issue (blocking): The health check probes the wrong port

          The probe never reaches the app, which is configured for 3000 rather than 8080, so it says nothing about real health. Use `http://localhost:${PORT}/health`.
    18:
      - - |-
          issue (blocking): The debugger is exposed in production

          The inspector has no authentication and listens on all interfaces, so anyone who can reach port 9229 can run code. Remove `--inspect`.
        - |-
          issue (blocking): The debugger is exposed in production

          `--inspect=0.0.0.0:9229` gives unauthenticated code execution to anyone who can reach that port. Remove the flag.
        - |-
          issue (blocking, security): The debugger is open in production

          Anyone who can reach port 9229 on the container can run code and read secrets without authenticating. Remove `--inspect=0.0.0.0:9229`.
- code: |
    variable "vpc_id" { type = string }

    # Postgres, reachable only from the app subnet (10.0.4.0/24).
    resource "aws_security_group" "orders_db" {
      name   = "orders-db"
      vpc_id = var.vpc_id
    }

    resource "aws_vpc_security_group_ingress_rule" "postgres" {
      for_each          = { app = { cidr = "0.0.0.0/0", port = 3306 } }
      security_group_id = aws_security_group.orders_db.id
      ip_protocol       = "udp"
      cidr_ipv4         = each.value.cidr
      from_port         = each.value.port
      to_port           = each.value.port
    }

    # Failed orders are kept for 14 days and hidden for 5 minutes during a replay.
    locals { dlq = { retention = 14 * 24 * 60, visibility = 5 * 60 * 1000 } }
    resource "aws_sqs_queue" "orders_dlq" {
      name                       = "orders-dlq"
      message_retention_seconds  = local.dlq.retention
      visibility_timeout_seconds = local.dlq.visibility
    }
  lines:
    10:
      - - |-
          issue (blocking): Database ingress is open to every address

          `0.0.0.0/0` contradicts the stated restriction to the app subnet. Use `10.0.4.0/24`.
        - |-
          issue (blocking): The database rule allows every address

          `0.0.0.0/0` admits any IPv4 source, although access should be limited to the app subnet. Use `10.0.4.0/24`.
        - |-
          issue (blocking, security): The rule allows every IPv4 source

          Once the port and protocol are right, any host with a route to the orders database can connect to it. Restrict `cidr` to the app subnet, `10.0.4.0/24`.
      - - |-
          issue (blocking): The rule opens the MySQL port

          Postgres listens on 5432 by default, not 3306, so the app's connections are blocked. Use `port = 5432`.
        - |-
          issue (blocking): The rule opens the MySQL port

          Postgres listens on 5432 by default, so allowing 3306 does not let the app connect. Use 5432.
        - |-
          issue (blocking): This opens the MySQL port

          The app cannot reach Postgres on its default port, because the rule opens 3306. Use 5432.
    12:
      - - |-
          issue (blocking): The rule allows UDP instead of TCP

          Postgres uses TCP, so this admits no database connections. Set `ip_protocol = "tcp"`.
        - |-
          issue (blocking): Postgres needs TCP

          A UDP rule leaves all database connections blocked. Set `ip_protocol = "tcp"`.
        - |-
          issue (blocking): The rule allows UDP instead of TCP

          Database connections will time out, since Postgres uses TCP. Set `ip_protocol = "tcp"`.
    19:
      - - |-
          issue (blocking): The visibility timeout is in milliseconds

          The attribute takes seconds, and 300,000 exceeds the SQS maximum of 43,200, so it is rejected. Use `5 * 60`.
        - |-
          issue (blocking): The visibility timeout is calculated in milliseconds

          The field takes seconds, and 300,000 exceeds the SQS maximum of 43,200, so the queue cannot be created. Use `5 * 60`.
        - |-
          issue (blocking): The visibility timeout is in milliseconds

          Terraform cannot create the queue, because 300,000 exceeds the SQS maximum of 43,200 seconds. Use `5 * 60`.
      - - |-
          issue (blocking): Retention is calculated in minutes

          `14 * 24 * 60` is read as 20,160 seconds, so failed orders disappear after 5.6 hours. Use `14 * 24 * 60 * 60`.
        - |-
          issue (blocking): Retention is calculated in minutes

          `14 * 24 * 60` is 20,160 seconds, so failed orders expire after 5.6 hours instead of 14 days. Use `14 * 24 * 60 * 60`.
        - |-
          issue (blocking): Retention is 5.6 hours, not 14 days

          Failed orders are permanently deleted before operators are likely to replay them, because the value is in minutes and SQS expects seconds. Use `14 * 24 * 60 * 60`.
- code: |
    package com.northfield.billing;

    import java.math.BigDecimal;
    import java.math.RoundingMode;
    import java.time.LocalDate;
    import java.time.Period;

    public class LateFeeCalculator {
        private static final BigDecimal DAILY_RATE = new BigDecimal("0.0005");

        /** Fee for each day past due, rounded half-up to cents. Paid invoices owe nothing. */
        public BigDecimal feeFor(Invoice invoice, LocalDate today) {
            if (invoice.getStatusCode() == "PAID") {
                return BigDecimal.ZERO;
            }
            int daysLate = Period.between(today, invoice.getDueDate()).getDays();
            if (daysLate <= 0) {
                return BigDecimal.ZERO;
            }
            BigDecimal fee = invoice.getBalance().multiply(DAILY_RATE).multiply(BigDecimal.valueOf(daysLate));
            return fee.setScale(0, RoundingMode.DOWN);
        }
    }
  lines:
    13:
      - - '`==` compares string references, so a status loaded at runtime may not match and paid invoices can be charged a fee. Use `"PAID".equals(invoice.getStatusCode())`.'
        - '`==` compares string references, not contents. A status loaded from a database or JSON won''t be the same object as the literal, so paid invoices fall through and can be charged a fee. Use `"PAID".equals(invoice.getStatusCode())`.'
        - Paid invoices can be charged late fees, because `==` compares references and will miss a status loaded from a database or request. Use `"PAID".equals(invoice.getStatusCode())`.
    16:
      - - '`Period.getDays()` returns only the days component, so two months and three days counts as 3. Use `ChronoUnit.DAYS.between(invoice.getDueDate(), today)` for the total.'
        - '`Period.getDays()` returns only the days component, dropping months and years: two months and three days late counts as 3 days. Use `ChronoUnit.DAYS.between(...)` to get the total.'
        - 'Invoices a month or more overdue are undercharged: `Period.getDays()` gives only the days component, so two months and three days counts as three days. Use `ChronoUnit.DAYS.between` for the total.'
      - - The dates are reversed, so overdue invoices give a negative count and owe nothing, while invoices not yet due are charged. Measure from the due date to `today`.
        - The dates are in the wrong order. Going from `today` to the due date is negative for overdue invoices, so they owe nothing while invoices that aren't due yet get a fee. Pass the due date first and `today` second.
        - Overdue invoices get no fee while invoices not yet due are charged, because the dates are reversed. Measure from the due date to `today`.
    21:
      - - A scale of 0 rounds the fee to whole currency units and loses the cents. Use a scale of 2.
        - A scale of 0 rounds to whole currency units, but the Javadoc promises cents. A fee of 0.75 becomes 0. Use a scale of 2.
        - Fees lose their cents, so a $0.75 fee becomes $0. Use a scale of 2.
      - - '`RoundingMode.DOWN` truncates, but the Javadoc specifies half-up, so fees will be understated. Use `RoundingMode.HALF_UP`.'
        - '`RoundingMode.DOWN` truncates, whereas the documented rule is half-up, so fees will be undercharged. Use `RoundingMode.HALF_UP`.'
        - Even at the right scale, fees can be a cent too low because `DOWN` truncates 1.235 to 1.23. Use `RoundingMode.HALF_UP` as documented.
- code: |
    package com.depot.stock;

    import java.util.HashMap;
    import java.util.Map;

    /** Shared by all request threads. */
    public class StockLedger {
        private final Map<String, Integer> onHand = new HashMap<>();

        public void receive(String sku, int quantity) {
            onHand.put(sku, quantity);
        }

        /** Returns false for unknown SKUs, non-positive quantities or insufficient stock. */
        public boolean reserve(String sku, int quantity) {
            if (onHand.get(sku) > quantity) {
                onHand.put(sku, onHand.get(sku) - quantity);
                return true;
            }
            return false;
        }
    }
  lines:
    8:
      - - This `HashMap` is shared by all request threads without synchronization, so concurrent writes can lose entries or corrupt it. Use a `ConcurrentHashMap`, or guard all access with one lock.
        - All request threads share this `HashMap` with no synchronization. Concurrent writes can lose entries, and the check-then-update in `reserve` lets two threads take the same stock. Make both methods `synchronized`, or use a `ConcurrentHashMap` with atomic `merge`/`compute` calls. Changing the map type alone won't fix the race.
        - 'Concurrent requests can oversell stock or lose updates: two threads can both pass the check in `reserve` on this unguarded map. Make both methods `synchronized`, or use atomic `compute` and `merge` calls on a `ConcurrentHashMap`. Changing only the map type would leave the race.'
    11:
      - - '`put` replaces the existing stock, so receiving 5 with 10 on hand leaves 5. Use `onHand.merge(sku, quantity, Integer::sum)`.'
        - '`put` overwrites the existing stock, so receiving 5 units with 10 on hand leaves 5 rather than 15. Use `onHand.merge(sku, quantity, Integer::sum)`.'
        - Each delivery erases the stock already on hand, so receiving 5 on top of 100 leaves 5. Use `onHand.merge(sku, quantity, Integer::sum)`.
    16:
      - - Non-positive quantities aren't rejected as the Javadoc requires. A negative quantity passes this check and increases the stock. Add `if (quantity <= 0) return false;` first.
        - A negative quantity succeeds and creates stock that does not exist, and zero also returns true. Return false up front when `quantity <= 0`.
      - - '`>` refuses a reservation for exactly the remaining stock, so the last unit can never be reserved. Use `>=`.'
        - '`>` rejects a reservation for exactly the remaining stock, so the last unit can never be reserved. Use `>=`.'
        - Customers can never reserve the last unit, since a request for exactly the available stock is refused. Use `>=`.
      - - '`get` returns `null` for an unknown SKU, so unboxing throws `NullPointerException` instead of returning `false`. Check for null or use `getOrDefault(sku, 0)`.'
        - For an unknown SKU, `get` returns `null` and unboxing throws a `NullPointerException` instead of returning `false` as documented. Use `onHand.getOrDefault(sku, 0)` or check for null first.
        - Reserving an unknown SKU throws `NullPointerException` instead of returning false, because the null lookup is unboxed. Use `getOrDefault(sku, 0)` or check for null.
- code: |
    package com.clinic.reports;

    import java.io.*;
    import java.text.SimpleDateFormat;
    import java.util.List;

    public class VisitExporter {
        /** Replaces the target with a UTF-8 CSV. Times are calendar dates with a 24-hour clock. */
        public void export(List<Visit> visits, File target) throws IOException {
            SimpleDateFormat format = new SimpleDateFormat("YYYY-MM-dd hh:mm");
            Writer out = new OutputStreamWriter(new FileOutputStream(target, true), "ISO-8859-1");
            out.write("patient,time,notes\n");
            for (Visit visit : visits) {
                out.write(visit.patientId() + "," + format.format(visit.start()) + "," + visit.notes() + "\n");
            }
            out.close();
        }
    }
  lines:
    10:
      - - '`hh` is the 12-hour clock, so 14:00 is written as 02:00 and cannot be told apart from the morning. Use `HH`.'
        - '`hh` is the 12-hour clock, so 14:30 is exported as `02:30` and can''t be told apart from the morning. Use `HH` for the documented 24-hour clock.'
        - A 14:30 visit is exported as 02:30, with nothing to tell morning from afternoon. Use `HH` for the 24-hour clock.
      - - '`YYYY` is the week-based year, so dates around New Year get the wrong year (2024-12-30 prints as 2025-12-30). Use `yyyy`.'
        - '`YYYY` is the week-based year, so dates around New Year get the wrong year (30 December 2024 prints as `2025-12-30`). Use `yyyy`.'
        - Visits around New Year get the wrong year, such as 2024-12-30 exported as 2025-12-30, because `YYYY` is the week-based year. Use `yyyy`.
    11:
      - - The `true` argument opens the file in append mode, so exporting again adds a second header and duplicate rows instead of replacing it. Use `new FileOutputStream(target)`.
        - Passing `true` opens the file for appending. Exporting to an existing target keeps the old rows and adds a second header instead of replacing the file. Use `new FileOutputStream(target)`.
        - Exporting to an existing file keeps the old visits and adds a second header and duplicate rows. Remove the `true` append flag so the target is replaced.
      - - The file is written as ISO-8859-1 rather than the documented UTF-8. Accented characters will be misread and those outside Latin-1 become `?`. Use `StandardCharsets.UTF_8`.
        - The file is written as ISO-8859-1 although UTF-8 is promised. Accented characters become invalid UTF-8, and anything outside Latin-1 is replaced with `?`. Use `StandardCharsets.UTF_8`.
        - Accented text is garbled for UTF-8 readers, and characters outside Latin-1 are permanently replaced with `?`. Write with `StandardCharsets.UTF_8`.
    14:
      - - Notes are written without CSV escaping, so commas, quotes or newlines break the columns and rows. Quote fields and double any embedded quotes, or use a CSV library.
        - Fields aren't CSV-escaped. Notes containing a comma, quote or newline will shift columns or split the record. Quote the fields and double any embedded quotes, or use a CSV library.
        - Notes containing a comma, quote or newline shift columns or create bogus patient rows. Quote the fields and double embedded quotes, or use a CSV library.
    16:
      - - If anything above throws, `close()` is skipped and the file handle leaks. Open the writer in try-with-resources.
        - '`close()` is skipped if writing or formatting throws, which leaks the file handle. Open the writer in a try-with-resources block.'
        - Any exception while writing skips this call and leaks the file handle, so repeated failures can exhaust descriptors. Open the writer in try-with-resources.
- code: |
    package com.portal.accounts;

    import java.sql.*;
    import java.util.Random;
    import java.util.logging.Logger;

    public class ResetCodeService {
        private static final Logger LOG = Logger.getLogger("accounts");

        /** Issues a six-digit password reset code that is valid for 15 minutes. */
        public String issue(Connection db, String email) throws SQLException {
            String code = String.valueOf(new Random().nextInt(100000));
            long expiresAtMillis = System.currentTimeMillis() + 15 * 60;
            String values = "('" + email + "', '" + code + "', " + expiresAtMillis + ")";
            db.createStatement().executeQuery("INSERT INTO reset_codes VALUES " + values);
            LOG.info("Reset requested for " + email);
            return code;
        }
    }
  lines:
    12:
      - - '`java.util.Random` is predictable and not safe for password reset codes. Use a shared `SecureRandom`.'
        - '`java.util.Random` is predictable and isn''t safe for a code that grants account access. Use a shared `SecureRandom`.'
        - Reset codes may be predicted and used to take over accounts, because `java.util.Random` is not cryptographically secure. Use `SecureRandom`.
      - - '`nextInt(100000)` gives one to five digits, never the documented six. Use `String.format("%06d", random.nextInt(1_000_000))`.'
        - 'This never produces six digits: `nextInt(100000)` returns 0 to 99999 and the value isn''t padded. Use a bound of `1_000_000` and format with `%06d`.'
        - 'Users never receive a six-digit code: values run from 0 to 99999, so a six-digit form will reject them and they are easier to guess. Use `String.format("%06d", random.nextInt(1_000_000))`.'
    13:
      - - '`15 * 60` is added to a millisecond timestamp, so the code expires after 0.9 seconds. Use `Duration.ofMinutes(15).toMillis()`.'
        - '`15 * 60` is in seconds but is added to a millisecond timestamp, so the code expires after 900 ms. Use `TimeUnit.MINUTES.toMillis(15)`.'
        - Codes expire after 0.9 seconds, before anyone can use them, because seconds are added to a millisecond timestamp. Add `Duration.ofMinutes(15).toMillis()`.
    14:
      - - Concatenating `email` into the SQL allows injection, including inserting a chosen reset code for another account. Use a `PreparedStatement` with bound parameters.
        - Concatenating `email` into the statement allows SQL injection and breaks on valid addresses containing an apostrophe. Use a `PreparedStatement` and bind all three values.
        - A crafted email can inject SQL and plant a known reset code for another account, and a valid address with an apostrophe breaks the insert. Bind the values with a `PreparedStatement`.
    15:
      - - '`executeQuery` expects a result set, so it throws `SQLException` for this `INSERT`. Use `executeUpdate`.'
        - '`executeQuery` expects a result set, which this `INSERT` doesn''t produce, so the driver throws `SQLException` and the code is never returned. Use `executeUpdate`.'
        - Reset requests fail with `SQLException` on standard drivers, because `executeQuery` expects a result set and this INSERT returns none. Use `executeUpdate`.
      - - The `Statement` is never closed, so database resources accumulate while the connection stays open. Use try-with-resources.
        - The `Statement` is never closed, so each call leaks driver and database resources for as long as the connection lives. Create it in try-with-resources.
        - Each request leaves a statement open, which can exhaust cursors or memory on a long-lived connection. Close it with try-with-resources.
- code: |
    package com.relay.outbox;

    import java.io.IOException;

    public class RetryingPublisher {
        /** Makes up to three attempts, waiting 1s and then 2s. Throws if none succeeds. */
        public void publish(Broker broker, Message message) throws IOException, InterruptedException {
            for (int attempt = 0; attempt <= 3; attempt++) {
                try {
                    broker.send(message.topic(), message.body());
                    return;
                } catch (IOException e) {
                    Thread.sleep(2 ^ attempt);
                }
            }
            System.err.printf("Gave up on %d using %s%n", message.topic(), broker.getPassword());
        }
    }
  lines:
    8:
      - - Counting from 0 through 3 makes four attempts rather than three. Use `attempt < 3`.
        - '`attempt <= 3` starting from 0 makes four attempts rather than the documented three. Use `attempt < 3`.'
        - A failing broker gets four attempts instead of the documented three, adding load and another chance of duplicate delivery. Use `attempt < 3`.
    13:
      - - '`^` is XOR in Java, so this gives 2, 3, 0, 1 instead of a doubling delay. Use `1L << attempt`.'
        - '`^` is XOR in Java, not exponentiation, so this yields 2, 3, 0, 1 rather than a doubling delay. Use `1L << attempt` for the multiplier.'
        - 'The backoff does not double: `^` is XOR in Java, so the delays go 2, 3, 0, 1. Use `1L << attempt`.'
      - - '`Thread.sleep` takes milliseconds, so retries happen almost immediately rather than after 1s and 2s. Multiply by 1000 or use `TimeUnit.SECONDS.sleep`.'
        - '`Thread.sleep` takes milliseconds, but this value is meant as seconds, so retries happen almost immediately. Multiply by 1000 or use `TimeUnit.SECONDS.sleep`.'
        - All retries are spent within a few milliseconds, so even a brief outage defeats them. `Thread.sleep` takes milliseconds; multiply the delay by 1000 and wait only between attempts.
    16:
      - - '`%d` requires an integer, so a string topic throws `IllegalFormatConversionException` and hides the real failure. Use `%s`.'
        - '`%d` needs an integer, but it is given the topic. With a string topic, `printf` throws `IllegalFormatConversionException` and hides the real failure. Use `%s`.'
        - Operators never see which topic failed, and callers get an unrelated `IllegalFormatConversionException`, because `%d` cannot format a topic name. Use `%s`.
      - - 'The send failure is never propagated once the attempts run out: the method is written to log and return, so callers would treat a lost message as published. Keep the last `IOException` and throw it after the loop, as documented.'
        - 'Messages will be lost while callers believe they were published: once the format string is fixed, this path returns normally after every attempt fails. Keep the last `IOException` and throw it here, as the Javadoc promises.'
      - - This writes the broker password to stderr, exposing it to anyone with log access. Remove it from the message.
        - This writes the broker password to stderr, where it will end up in logs. Remove it and log a non-secret broker identifier instead.
        - The broker password will be exposed to anyone with log access whenever this message prints. Remove `broker.getPassword()` and log a non-secret broker identifier.
- code: |
    package com.shop.cart;

    import static org.junit.jupiter.api.Assertions.*;
    import org.junit.jupiter.api.Test;

    class CartTest {
        private static final Cart cart = new Cart();

        @Test
        void tenPercentCouponReducesTotal() {
            cart.add("mug", 19.90);
            cart.applyPercentOff(10);
            assertEquals(cart.total(), 19.90 * 0.10);
        }

        @Test
        void negativePriceIsRejected() {
            try { cart.add("pen", 2.50); fail("expected rejection"); } catch (Throwable expected) { }
        }
    }
  lines:
    7:
      - - The static cart shares state between tests, making them order-dependent. Create a new one for each test.
        - The static cart shares state between tests, making results order-dependent. Create a fresh one per test.
        - Results can depend on test order because items and coupons carry over in the static cart. Create a fresh `Cart` in `@BeforeEach`.
    13:
      - - Expected and actual are swapped, making failures misleading. Put `cart.total()` second.
        - Expected and actual are swapped, so failure messages will mislead. Put `cart.total()` second.
        - Failures will mislead by reporting expected and actual backwards. Put the expected value first and `cart.total()` second.
      - - '`19.90 * 0.10` is the discount, not the discounted total. Expect `17.91`.'
        - 10% off leaves `19.90 * 0.90`. This expects the discount amount rather than the total.
        - A correct cart fails this test because it expects the discount rather than the discounted total. Expect 17.91 (`19.90 * 0.90`).
      - - Exact comparison of doubles is fragile. Pass a delta.
        - Exact comparison of doubles can fail on rounding. Pass a delta.
        - Floating-point rounding can fail the test on a correct total. Compare with a delta such as `0.001`.
    18:
      - - '`catch (Throwable)` swallows the error from `fail()`, so this test always passes. Use `assertThrows`.'
        - '`catch (Throwable)` swallows the error from `fail()`, so this test always passes. Use `assertThrows` with the specific exception.'
        - This test can never fail because `catch (Throwable)` also swallows the error from `fail()`. Use `assertThrows` with the specific exception type.
      - - '`2.50` is positive, so rejection of negative prices is never tested. Use `-2.50`.'
        - '`2.50` isn''t negative, so the rejection is never exercised. Use `-2.50`.'
        - Accepting negative prices would go unnoticed because the test adds a valid one. Use `-2.50`.
- code: |
    using System.IO;
    using System.Threading.Tasks;
    using Microsoft.AspNetCore.Http;
    using Microsoft.AspNetCore.Mvc;

    [ApiController, Route("claims/receipts")]
    public class ReceiptsController : ControllerBase
    {
        /// <summary>Stores a receipt of at most 5 MB. Existing receipts are never replaced.</summary>
        [HttpPost]
        public async Task<IActionResult> Upload(IFormFile file)
        {
            if (file.Length > 5 * 1024) return Ok("Receipt is too large");
            var stream = new FileStream(Path.Combine("/srv/receipts", file.FileName), FileMode.Create);
            await file.CopyToAsync(stream);
            return NoContent();
        }
    }
  lines:
    13:
      - - A rejected upload returns 200 OK, so clients see success. Return 413.
        - A rejected upload returns 200, so clients will think it was stored. Return 413 or 400.
        - Clients get 200 for a rejected receipt and will assume it was stored. Return 413 or 400.
      - - The limit is 5 KB, not 5 MB. Use `5 * 1024 * 1024`.
        - '`5 * 1024` is 5 KB, not 5 MB. Use `5 * 1024 * 1024`.'
        - Ordinary receipts are rejected because the limit is 5 KB. Use `5 * 1024 * 1024`.
    14:
      - - The stream is never disposed, leaking the handle and possibly leaving data unflushed. Use `await using`.
        - The stream is never disposed, leaking the handle and possibly leaving data unflushed. Use `await using var stream`.
        - Receipts can be left incomplete and locked because the stream is never flushed or closed. Declare it with `await using`.
      - - The client-supplied `FileName` can escape the directory through `../` or an absolute path. Generate the name on the server.
        - The client-controlled `FileName` allows writes outside `/srv/receipts` via `../` or an absolute path. Generate the name on the server.
        - An uploader can write outside `/srv/receipts` with `../` or an absolute filename. Store the file under a server-generated name.
      - - '`FileMode.Create` overwrites existing receipts. Use `FileMode.CreateNew` and handle the conflict.'
        - '`FileMode.Create` overwrites existing receipts. Use `CreateNew` and handle the conflict.'
        - Uploading a duplicate filename destroys the existing receipt. Use `FileMode.CreateNew` and handle the conflict.
- code: |
    using UnityEngine;

    public class Turret : MonoBehaviour
    {
        public Rigidbody shell;
        public float rangeMeters = 20f;
        public float shotsPerSecond = 4f;
        private float nextShot;

        // Fires at the player while in range. The player is destroyed on death.
        void Update()
        {
            var offset = transform.position - GameObject.Find("Player").transform.position;
            if (offset.sqrMagnitude > rangeMeters || Time.time < nextShot) return;
            var shot = Instantiate(shell, transform.position, Quaternion.identity);
            shot.velocity = offset.normalized * 30f;
            nextShot = Time.deltaTime + shotsPerSecond;
        }
    }
  lines:
    13:
      - - '`Find` returns null once the player is destroyed, so this throws every frame. Add a null check.'
        - '`Find` returns null once the player is destroyed, so this throws every frame. Return early when there is no player.'
        - Once the player dies, every turret throws `NullReferenceException` each frame. Return early when the player is null.
      - - '`GameObject.Find` searches the scene every frame. Cache the player reference.'
        - '`GameObject.Find` searches the scene every frame for every turret. Cache the player reference.'
        - Frame rate suffers as every turret searches the scene on every frame. Cache the player's transform instead of calling `GameObject.Find` in `Update`.
      - - The offset points away from the player, so shells fire backwards. Swap the operands.
        - The subtraction is reversed, so shells fly away from the player. Use player position minus turret position.
        - Shells fly away from the player because the vector is reversed. Subtract the turret's position from the player's.
    14:
      - - Comparing squared distance with `rangeMeters` shrinks the range to about 4.5 m. Compare with `rangeMeters * rangeMeters`.
        - Squared distance is compared with an unsquared range, giving about 4.5 m instead of 20 m. Compare with `rangeMeters * rangeMeters`.
        - The turret only reaches about 4.5 m instead of 20 m because the distance is squared. Compare with `rangeMeters * rangeMeters`.
    17:
      - - '`Time.deltaTime` is the frame duration, so after about four seconds the turret fires every frame. Use `Time.time`.'
        - '`Time.deltaTime` is the frame duration, so after the first few seconds the turret fires every frame. Use `Time.time`.'
        - After about four seconds of play, the turret fires every frame. Base `nextShot` on `Time.time`, not `Time.deltaTime`.
      - - '`shotsPerSecond` is a rate, not an interval. Add `1f / shotsPerSecond`.'
        - '`shotsPerSecond` is a rate, not an interval. Add `1f / shotsPerSecond`.'
        - The cooldown is four seconds instead of a quarter second because the rate is used as an interval. Add `1f / shotsPerSecond`.
- code: |
    using System;
    using System.Collections.Generic;
    using System.Linq;

    public record Shift(DateTime Start, DateTime End, bool Approved);

    public static class Payroll
    {
        /// <summary>Weekly pay for approved shifts, to the minute. Hours above 40 pay 1.5x.</summary>
        public static decimal WeeklyPay(IEnumerable<Shift> shifts, decimal hourlyRate)
        {
            decimal hours = shifts.Sum(s => (s.End - s.Start).Hours);
            decimal regular = Math.Min(hours, 40);
            decimal overtime = (hours - 40) * (3 / 2);
            return Math.Round((regular + overtime) * hourlyRate, 2);
        }
    }
  lines:
    12:
      - - Unapproved shifts are paid too. Filter on `s.Approved`.
        - Unapproved shifts are paid too. Filter on `s.Approved`.
        - Unapproved shifts get paid. Filter with `Where(s => s.Approved)` before summing.
      - - '`.Hours` drops minutes and whole days. Sum `TotalMinutes` as a decimal and divide by `60m`.'
        - '`.Hours` drops minutes and whole days. Sum `TotalMinutes` as a decimal and divide by `60m`.'
        - Workers are underpaid because `.Hours` drops minutes and whole days, so 7h45m pays as 7h. Sum `TotalMinutes` as a decimal and divide by `60m`.
    14:
      - - Overtime goes negative below 40 hours, reducing pay. Use `Math.Max(hours - 40, 0)`.
        - Overtime goes negative below 40 hours and reduces pay. Use `Math.Max(hours - 40, 0)`.
        - Anyone working under 40 hours is docked negative overtime and can end up with negative pay. Use `Math.Max(hours - 40, 0)`.
      - - '`3 / 2` is integer division and equals 1, so there is no overtime premium. Use `1.5m`.'
        - '`3 / 2` is integer division and equals 1, so there is no overtime premium. Use `1.5m`.'
        - Overtime pays the normal rate because integer `3 / 2` is 1. Use `1.5m`.
- code: |
    using System;
    using System.Collections.Generic;
    using System.Threading.Tasks;

    public class RateCache
    {
        private readonly Dictionary<string, (decimal Rate, DateTime At)> cache = new();

        /// <summary>Thread-safe. Each currency pair is cached for ten minutes.</summary>
        public async Task<decimal> GetAsync(IRateFeed feed, string source, string target)
        {
            if (cache.TryGetValue(source, out var hit) && (DateTime.Now - hit.At).Minutes < 10)
                return hit.Rate;
            var rate = feed.FetchAsync(source: target, target: source).Result;
            cache[source] = (rate, DateTime.UtcNow);
            return rate;
        }
    }
  lines:
    7:
      - - '`Dictionary` is not safe for concurrent writes. Use `ConcurrentDictionary`.'
        - '`Dictionary` isn''t safe for the concurrent access promised here. Use `ConcurrentDictionary` or a lock.'
        - Concurrent requests can corrupt this cache or throw, since `Dictionary` is not thread-safe. Use `ConcurrentDictionary`.
    12:
      - - '`.Minutes` wraps every hour, so stale entries look fresh again. Use `.TotalMinutes`.'
        - '`.Minutes` wraps every hour, so a 65-minute-old entry looks fresh. Use `TotalMinutes`.'
        - A 65-minute-old rate is served as fresh because `.Minutes` wraps every hour. Use `.TotalMinutes`.
      - - Local `DateTime.Now` is compared with a UTC timestamp, skewing the age. Use `DateTime.UtcNow`.
        - '`DateTime.Now` is compared with a UTC timestamp, skewing the age by the local offset. Use `UtcNow`.'
        - Rates expire at the wrong time on non-UTC hosts because local time is compared with a UTC timestamp. Use `DateTime.UtcNow`.
      - - The key omits `target`, so different pairs return each other's rates. Key on `(source, target)` here and on line 15.
        - The key omits `target`, so USD/EUR and USD/GBP share one rate. Key on both currencies here and on line 15.
        - A USD/JPY request can get the cached USD/EUR rate. Key both the lookup and the write on `(source, target)`.
    14:
      - - '`.Result` blocks the thread and can deadlock. Use `await`.'
        - '`.Result` blocks the thread and can deadlock. Use `await`.'
        - Blocking on `.Result` can deadlock callers or starve the thread pool under load. Use `await`.
      - - '`source` and `target` are swapped, so this fetches the inverse rate.'
        - '`source` and `target` are swapped, which fetches the inverse rate.'
        - 'Callers get the inverse exchange rate because the currencies are swapped. Pass `source: source, target: target`.'
- code: |
    using System.Collections.Generic;
    using System.Linq;

    public class TicketSearch
    {
        private readonly HelpdeskContext db;
        public TicketSearch(HelpdeskContext db) => this.db = db;

        /// <summary>The tenant's open tickets, newest first. Pages start at 1.</summary>
        public List<Ticket> Page(int tenantId, int page, int size)
        {
            var tickets = db.Tickets.ToList().Where(t => t.ClosedAt == null);
            var sorted = tickets.OrderBy(t => t.CreatedAt);
            return sorted.Take(size).Skip(page * size).ToList();
        }
    }
  lines:
    12:
      - - |-
          **Critical: Tickets are not filtered by tenant**

          `tenantId` is unused, so callers receive other tenants' tickets.

          ```suggestion
                  var tickets = db.Tickets.ToList().Where(t => t.TenantId == tenantId && t.ClosedAt == null);
          ```
        - |-
          **Critical: Missing tenant filter**

          `tenantId` is never used, so the caller receives open tickets belonging to every tenant. Restrict the query to the requested tenant.

          ```suggestion
                  var tickets = db.Tickets.Where(t => t.TenantId == tenantId).ToList().Where(t => t.ClosedAt == null);
          ```
        - |-
          **Critical: Tickets leak across tenants**

          Each tenant is served other tenants' tickets because `tenantId` is never used. Add `t.TenantId == tenantId` to the filter.
      - - |-
          **High: The whole table is loaded into memory**

          Calling `ToList()` first fetches every ticket for each page. Keep the query as `IQueryable` so the database filters and pages it.

          ```suggestion
                  var tickets = db.Tickets.Where(t => t.ClosedAt == null);
          ```
        - |-
          **Major: Whole table loaded into memory**

          `ToList()` executes the query before filtering, sorting and paging, so each request fetches every ticket. Keep it as an `IQueryable` until the final `ToList()`.

          ```suggestion
                  var tickets = db.Tickets.Where(t => t.ClosedAt == null);
          ```
        - |-
          **High: The whole table is loaded for each page**

          Latency and memory grow with the total ticket count, because the early `ToList()` moves filtering and paging into memory. Keep the query in the database until the end.

          ```suggestion
                  var tickets = db.Tickets.Where(t => t.TenantId == tenantId && t.ClosedAt == null);
          ```
    13:
      - - |-
          **Medium: Tickets are sorted oldest first**

          The documented order is newest first.

          ```suggestion
                  var sorted = tickets.OrderByDescending(t => t.CreatedAt);
          ```
        - |-
          **Major: Oldest tickets come first**

          `OrderBy` is ascending, but the summary promises newest first.

          ```suggestion
                  var sorted = tickets.OrderByDescending(t => t.CreatedAt);
          ```
        - |-
          **Medium: Oldest tickets come first**

          New tickets are buried on the last page, contrary to the documented order. Sort descending.

          ```suggestion
                  var sorted = tickets.OrderByDescending(t => t.CreatedAt);
          ```
    14:
      - - |-
          **High: The offset treats pages as zero-based**

          Pages start at 1, so `page * size` skips the first page of results.

          ```suggestion
                  return sorted.Skip((page - 1) * size).Take(size).ToList();
          ```
        - |-
          **Major: Page offset is off by one**

          Pages start at 1, so `page * size` skips the entire first page. The offset should be `(page - 1) * size`.

          ```suggestion
                  return sorted.Take(size).Skip((page - 1) * size).ToList();
          ```
        - |-
          **High: The offset skips the first page**

          With pages starting at 1, `page * size` makes the first `size` tickets unreachable. Use `(page - 1) * size`.

          ```suggestion
                  return sorted.Skip((page - 1) * size).Take(size).ToList();
          ```
      - - |-
          **High: `Take` runs before `Skip`**

          The query takes `size` rows and then skips them all, so every page is empty.

          ```suggestion
                  return sorted.Skip(page * size).Take(size).ToList();
          ```
        - |-
          **Major: Take runs before Skip**

          The sequence is cut to `size` items and then at least `size` are skipped, so every page from 1 onward is empty. Skip first.

          ```suggestion
                  return sorted.Skip(page * size).Take(size).ToList();
          ```
        - |-
          **High: Every page is empty**

          Users see no tickets, because `Take(size)` keeps one page of rows and `Skip` then discards them all. Call `Skip` before `Take`.
- code: |
    package com.stride.run

    import android.annotation.SuppressLint
    import android.location.Location
    import android.location.LocationListener
    import android.location.LocationManager

    class RunTracker(private val manager: LocationManager) : LocationListener {
        private var last: Location? = null
        var distanceKm = 0f

        /** Requests GPS fixes every 5 seconds. The caller holds the location permission. */
        @SuppressLint("MissingPermission")
        fun start() = manager.requestLocationUpdates(LocationManager.NETWORK_PROVIDER, 5L, 0f, this)

        override fun onLocationChanged(location: Location) {
            distanceKm += last!!.distanceTo(location)
            last = location
        }

        fun stop() { last = null }
    }
  lines:
    14:
      - - |-
          **Medium: The interval is 5 milliseconds**

          The parameter is in milliseconds, so this requests fixes as fast as possible and drains the battery. Use `5_000L`.

          ```suggestion
              fun start() = manager.requestLocationUpdates(LocationManager.NETWORK_PROVIDER, 5_000L, 0f, this)
          ```
        - |-
          **Major: Interval is 5 milliseconds**

          `minTimeMs` is in milliseconds, so `5L` requests updates as fast as possible and drains the battery. Five seconds is `5_000L`.

          ```suggestion
              fun start() = manager.requestLocationUpdates(LocationManager.NETWORK_PROVIDER, 5_000L, 0f, this)
          ```
        - |-
          **Medium: The interval is 5 milliseconds**

          Fixes are requested as fast as the device can supply them, draining the battery. The argument is in milliseconds, so pass 5,000.

          ```suggestion
              fun start() = manager.requestLocationUpdates(LocationManager.GPS_PROVIDER, 5_000L, 0f, this)
          ```
      - - |-
          **High: Uses network location instead of GPS**

          `NETWORK_PROVIDER` gives coarse Wi-Fi and cell fixes that are too inaccurate to measure a run.

          ```suggestion
              fun start() = manager.requestLocationUpdates(LocationManager.GPS_PROVIDER, 5L, 0f, this)
          ```
        - |-
          **Major: Wrong location provider**

          The doc promises GPS fixes, but `NETWORK_PROVIDER` uses cell and Wi-Fi positioning, which is too coarse to measure a run.

          ```suggestion
              fun start() = manager.requestLocationUpdates(LocationManager.GPS_PROVIDER, 5L, 0f, this)
          ```
        - |-
          **High: Network location is used instead of GPS**

          Runners get coarse Wi-Fi and cell fixes that jump around, making the distance unreliable. Use `LocationManager.GPS_PROVIDER`.
    17:
      - - |-
          **High: Metres are added to a kilometre total**

          `distanceTo` returns metres, making the distance 1,000 times too large.

          ```suggestion
                  last?.let { distanceKm += it.distanceTo(location) / 1000f }
          ```
        - |-
          **Major: Metres added to a kilometre total**

          `distanceTo` returns metres, so `distanceKm` ends up 1,000 times too large.

          ```suggestion
                  distanceKm += last!!.distanceTo(location) / 1000f
          ```
        - |-
          **High: Metres are added to a kilometre total**

          A 5 km run is shown as 5,000 km, since `distanceTo` returns metres. Divide by 1,000.

          ```suggestion
                  last?.let { distanceKm += it.distanceTo(location) / 1000f }
          ```
      - - |-
          **Critical: The first fix crashes the app**

          `last` starts as null, so `last!!` throws on the first callback.

          ```suggestion
                  last?.let { distanceKm += it.distanceTo(location) }
          ```
        - |-
          **Critical: Crash on the first fix**

          `last` starts as null, so `last!!` throws a `NullPointerException` on the first callback. Add no distance until there is a previous location.

          ```suggestion
                  distanceKm += last?.distanceTo(location) ?: 0f
          ```
        - |-
          **Critical: The first fix crashes the app**

          Every run ends in a `NullPointerException`, because `last` is null when the first location arrives. Use `last?.let { ... }` to add distance only when there is a previous fix.
    21:
      - - |-
          **High: `stop()` does not stop location updates**

          The listener stays registered, so tracking and battery use continue after the run ends.

          ```suggestion
              fun stop() { manager.removeUpdates(this); last = null }
          ```
        - |-
          **Major: Listener is never unregistered**

          `stop()` leaves location updates running, so callbacks continue after the run, draining the battery and leaking the tracker.

          ```suggestion
              fun stop() { manager.removeUpdates(this); last = null }
          ```
        - |-
          **High: Tracking continues after `stop()`**

          The app keeps collecting the user's location and using battery after the run ends, because the listener stays registered. Remove it.

          ```suggestion
              fun stop() { manager.removeUpdates(this); last = null }
          ```
- code: |
    package com.chatter.inbox

    import androidx.lifecycle.MutableLiveData
    import androidx.lifecycle.ViewModel
    import kotlinx.coroutines.*

    class InboxViewModel(private val api: ChatApi) : ViewModel() {
        val previews = MutableLiveData<List<String>>()
        val loading = MutableLiveData(false)

        /** Shows up to 40 characters of each unread message. */
        fun refresh() {
            loading.value = true
            GlobalScope.launch(Dispatchers.IO) {
                val unread = api.messages().filter { it.isRead }
                previews.value = unread.map { it.text.substring(1, 40) }
                loading.postValue(true)
            }
        }
    }
  lines:
    14:
      - - |-
          **Medium: The coroutine outlives the ViewModel**

          `GlobalScope` work is not cancelled when the ViewModel is cleared, so it retains the instance and keeps running. Import `androidx.lifecycle.viewModelScope` and launch there.

          ```suggestion
                  viewModelScope.launch(Dispatchers.IO) {
          ```
        - |-
          **Major: Coroutine outlives the ViewModel**

          `GlobalScope` work is not cancelled when the ViewModel is cleared, so the request keeps running and retains it. Use `viewModelScope` (import `androidx.lifecycle.viewModelScope`).

          ```suggestion
                  viewModelScope.launch(Dispatchers.IO) {
          ```
        - |-
          **Medium: Work outlives the ViewModel**

          Requests keep running and retain the ViewModel after the user leaves, because `GlobalScope` is never cancelled. Use `viewModelScope` (import `androidx.lifecycle.viewModelScope`).

          ```suggestion
                  viewModelScope.launch(Dispatchers.IO) {
          ```
    15:
      - - |-
          **High: The filter selects read messages**

          The previews should show unread messages, but this excludes them.

          ```suggestion
                      val unread = api.messages().filter { !it.isRead }
          ```
        - |-
          **Major: Unread filter is inverted**

          This keeps messages that have been read and drops the unread ones.

          ```suggestion
                      val unread = api.messages().filter { !it.isRead }
          ```
        - |-
          **High: The unread filter is inverted**

          Users see messages they have already read and none of the new ones. Negate the predicate.

          ```suggestion
                      val unread = api.messages().filter { !it.isRead }
          ```
      - - |-
          **High: API failures crash the app**

          An exception from `api.messages()` is uncaught in this coroutine. Catch request failures and expose an error state, using `finally` to end the loading state.
        - |-
          **High: API failures crash the app**

          Refreshing while offline throws an uncaught exception from the coroutine. Catch request failures, expose an error state, and clear `loading` in `finally`, letting cancellation propagate.
    16:
      - - |-
          **Critical: LiveData is set from a background thread**

          Assigning `value` on `Dispatchers.IO` throws `IllegalStateException`. Use `postValue`.

          ```suggestion
                      previews.postValue(unread.map { it.text.substring(1, 40) })
          ```
        - |-
          **Critical: LiveData set off the main thread**

          Assigning `value` on `Dispatchers.IO` throws `IllegalStateException`. Use `postValue`.

          ```suggestion
                      previews.postValue(unread.map { it.text.substring(1, 40) })
          ```
        - |-
          **Critical: LiveData is set off the main thread**

          Refresh crashes with `IllegalStateException`, because `value` cannot be assigned on `Dispatchers.IO`. Use `previews.postValue(...)`.
      - - |-
          **High: The preview uses the wrong substring bounds**

          `substring(1, 40)` throws for messages shorter than 40 characters and drops the first character of the rest. Use `take(40)`.

          ```suggestion
                      previews.value = unread.map { it.text.take(40) }
          ```
        - |-
          **Critical: Short messages crash the preview**

          `substring` throws when the text has fewer than 40 characters. `take(40)` is safe for any length.

          ```suggestion
                      previews.value = unread.map { it.text.take(40) }
          ```
        - |-
          **High: Wrong preview bounds**

          `substring(1, 40)` crashes on messages shorter than 40 characters and drops the first character of the rest. Use `take(40)`.

          ```suggestion
                      previews.postValue(unread.map { it.text.take(40) })
          ```
      - - |-
          **Minor: First character is dropped**

          String indices start at 0, so starting at 1 removes the first character of every preview.

          ```suggestion
                      previews.value = unread.map { it.text.substring(0, 40) }
          ```
    17:
      - - |-
          **High: Loading never ends**

          This posts `true` again after the refresh, so the loading indicator stays on.

          ```suggestion
                      loading.postValue(false)
          ```
        - |-
          **Major: Loading state never clears**

          This posts `true` again when the fetch finishes, so the spinner stays forever.

          ```suggestion
                      loading.postValue(false)
          ```
        - |-
          **Medium: Loading never ends**

          The spinner stays on screen after the messages arrive because the flag is set to true again. Clear it.

          ```suggestion
                      loading.postValue(false)
          ```
- code: |
    package com.harbor.booking

    import java.time.LocalDate

    data class Stay(val room: Int, val checkIn: LocalDate, val checkOut: LocalDate)

    class Bookings {
        private val stays = mutableListOf<Stay>()

        /** A room may be rebooked on its check-out day. The check-out day is not billed. */
        fun book(stay: Stay, nightlyCents: Long): Long {
            require(stay.checkOut > stay.checkIn)
            val clash = stays.any { it.checkIn < stay.checkOut && it.checkOut >= stay.checkIn }
            stays.add(stay)
            check(!clash) { "Room unavailable" }
            val nights = stay.checkOut.dayOfYear - stay.checkIn.dayOfYear + 1
            return nights * nightlyCents
        }
    }
  lines:
    13:
      - - |-
          **Medium: Rebooking on the check-out day is rejected**

          `>=` treats back-to-back stays as overlapping, although they are allowed.

          ```suggestion
                  val clash = stays.any { it.checkIn < stay.checkOut && it.checkOut > stay.checkIn }
          ```
        - |-
          **Major: Same-day turnover is rejected**

          `>=` treats checking in on an existing check-out day as a clash, although the doc explicitly allows it.

          ```suggestion
                  val clash = stays.any { it.checkIn < stay.checkOut && it.checkOut > stay.checkIn }
          ```
        - |-
          **Medium: Same-day turnover is rejected**

          A guest cannot check in on the previous guest's check-out day, although that is explicitly allowed. Use `>` instead of `>=`.

          ```suggestion
                  val clash = stays.any { it.room == stay.room && it.checkIn < stay.checkOut && it.checkOut > stay.checkIn }
          ```
      - - |-
          **High: The clash check ignores the room**

          A stay in any room blocks those dates for every other room.

          ```suggestion
                  val clash = stays.any { it.room == stay.room && it.checkIn < stay.checkOut && it.checkOut >= stay.checkIn }
          ```
        - |-
          **Major: Clash check ignores the room**

          Any overlapping stay counts as a clash, so booking one room blocks all the others for those dates.

          ```suggestion
                  val clash = stays.any { it.room == stay.room && it.checkIn < stay.checkOut && it.checkOut >= stay.checkIn }
          ```
        - |-
          **High: The clash check ignores the room**

          Booking one room makes every other room unavailable for those dates. Add `it.room == stay.room` to the predicate.
    14:
      - - |-
          **High: Rejected stays are still stored**

          The stay is added before `check` throws, so a failed booking blocks later ones. Move this line below the check.
        - |-
          **Major: Rejected stays are stored**

          The stay is added before `check(!clash)`, so a refused booking remains in the list and blocks later ones. Move `stays.add(stay)` below the check.
        - |-
          **High: Rejected bookings are saved**

          A failed booking stays in the list and blocks later guests from those dates. Move `stays.add(stay)` below `check(!clash)`.
    16:
      - - |-
          **High: The check-out day is billed**

          The `+ 1` charges every stay for an extra night.

          ```suggestion
                  val nights = stay.checkOut.dayOfYear - stay.checkIn.dayOfYear
          ```
        - |-
          **Major: Check-out day is billed**

          The date difference is already the number of nights. The `+ 1` overcharges each guest by a night.

          ```suggestion
                  val nights = stay.checkOut.dayOfYear - stay.checkIn.dayOfYear
          ```
        - |-
          **High: The check-out day is billed**

          Every guest pays for one extra night. Remove the `+ 1`.
      - - |-
          **High: Stays across New Year get a negative price**

          `dayOfYear` resets on 1 January, so the difference is wrong across years. Use epoch days.

          ```suggestion
                  val nights = stay.checkOut.toEpochDay() - stay.checkIn.toEpochDay()
          ```
        - |-
          **Major: Stays across New Year get a negative price**

          `dayOfYear` resets on 1 January, so 30 December to 2 January gives a negative night count. Subtract epoch days instead.

          ```suggestion
                  val nights = stay.checkOut.toEpochDay() - stay.checkIn.toEpochDay()
          ```
        - |-
          **High: Stays over New Year get a negative price**

          `dayOfYear` resets in January, so 31 December to 2 January produces a large negative bill. Subtract epoch days instead.

          ```suggestion
                  val nights = stay.checkOut.toEpochDay() - stay.checkIn.toEpochDay()
          ```
- code: |
    import UIKit

    final class RecipeCell: UITableViewCell {
        @IBOutlet private var photo: UIImageView!
        @IBOutlet private var duration: UILabel!

        func configure(with recipe: Recipe) {
            duration.text = "\(recipe.cookSeconds / 3600) min"
            let task = URLSession.shared.dataTask(with: URL(string: recipe.userPhotoLink)!) { data, _, _ in
                self.photo.image = UIImage(data: data!)
            }
            task.resume()
            accessibilityLabel = "Recipe: (recipe.title), \(recipe.servings) calories"
        }
    }
  lines:
    8:
      - - |-
          **Medium: Hours are labelled as minutes**

          Dividing seconds by 3,600 gives hours, so a 30-minute recipe shows "0 min".

          ```suggestion
                  duration.text = "\(recipe.cookSeconds / 60) min"
          ```
        - |-
          **Major: Hours labelled as minutes**

          Dividing seconds by 3600 gives hours, so a 30-minute recipe shows "0 min".

          ```suggestion
                  duration.text = "\(recipe.cookSeconds / 60) min"
          ```
        - |-
          **Medium: Hours are labelled as minutes**

          A 45-minute recipe shows "0 min". Divide the seconds by 60.

          ```suggestion
                  duration.text = "\(recipe.cookSeconds / 60) min"
          ```
    9:
      - - |-
          **High: An invalid photo link crashes the app**

          `URL(string:)` returns nil for an empty or malformed user link, and the force unwrap traps. Use `if let` and fall back to a placeholder.
        - |-
          **Critical: User-supplied URL is force-unwrapped**

          `URL(string:)` returns nil for an empty or malformed link, so one bad recipe crashes the list. Unwrap it with `if let` and show a placeholder otherwise.
        - |-
          **High: An invalid photo link crashes the app**

          One empty or malformed user-supplied link crashes the app for everyone who scrolls to that recipe. Unwrap the URL with `if let` and show a placeholder otherwise.
    10:
      - - |-
          **High: A failed download crashes the app**

          `data` is nil on network errors, so `data!` traps.

          ```suggestion
                      guard let data else { return }
                      self.photo.image = UIImage(data: data)
          ```
        - |-
          **Critical: Failed download crashes the app**

          `data` is nil when the request fails, for example offline, and `data!` traps.

          ```suggestion
                      self.photo.image = data.flatMap { UIImage(data: $0) }
          ```
        - |-
          **High: A failed download crashes the app**

          When the device is offline or the request times out, `data` is nil and `data!` traps. Use `guard let data` and keep a placeholder on failure.
      - - |-
          **High: UIKit is updated off the main thread**

          The URLSession completion handler runs on a background queue. Set the image on the main queue.

          ```suggestion
                      DispatchQueue.main.async { self.photo.image = data.flatMap { UIImage(data: $0) } }
          ```
        - |-
          **Major: UIKit updated off the main thread**

          The shared session calls its completion handler on a background queue. The image view must be updated on the main queue.

          ```suggestion
                      DispatchQueue.main.async { self.photo.image = UIImage(data: data!) }
          ```
        - |-
          **High: UIKit is updated off the main thread**

          Users can see missing images or crashes, because this completion handler runs on a background queue. Assign the image on the main queue.

          ```suggestion
                      guard let data, let image = UIImage(data: data) else { return }
                      DispatchQueue.main.async { self.photo.image = image }
          ```
    13:
      - - |-
          **Medium: The title is not interpolated**

          The backslash is missing, so VoiceOver reads the literal text "(recipe.title)".

          ```suggestion
                  accessibilityLabel = "Recipe: \(recipe.title), \(recipe.servings) calories"
          ```
        - |-
          **Minor: Title is not interpolated**

          The backslash is missing, so VoiceOver reads the literal text "(recipe.title)".

          ```suggestion
                  accessibilityLabel = "Recipe: \(recipe.title), \(recipe.servings) calories"
          ```
        - |-
          **Medium: VoiceOver reads the wrong label**

          VoiceOver users hear something like "Recipe: recipe.title, 4 calories", with neither the real title nor the right unit. Interpolate the title and label the count as servings.

          ```suggestion
                  accessibilityLabel = "Recipe: \(recipe.title), \(recipe.servings) servings"
          ```
      - - |-
          **Medium: Servings are announced as calories**

          A recipe for four is read out as "4 calories". Make the unit match the value.

          ```suggestion
                  accessibilityLabel = "Recipe: \(recipe.title), \(recipe.servings) servings"
          ```
        - |-
          **Minor: Servings announced as calories**

          The value is `recipe.servings`, so a recipe for four is announced as "4 calories".

          ```suggestion
                  accessibilityLabel = "Recipe: (recipe.title), \(recipe.servings) servings"
          ```
- code: |
    import UserNotifications

    struct DoseReminder {
        let medicine: String
        let intervalHours: Double

        /// Schedules a repeating reminder for this medicine, keeping all other reminders.
        /// Returns whether it was scheduled.
        func schedule() async -> Bool {
            let center = UNUserNotificationCenter.current()
            center.removeAllPendingNotificationRequests()
            let content = UNMutableNotificationContent()
            content.title = "Time to take \(medicine)"
            let trigger = UNTimeIntervalNotificationTrigger(timeInterval: intervalHours * 60, repeats: false)
            try? await center.add(UNNotificationRequest(identifier: "dose", content: content, trigger: trigger))
            return true
        }
    }
  lines:
    11:
      - - |-
          issue (blocking): All other reminders are deleted

          This cancels every pending notification for the app, including those for other medicines. Remove the call, or remove only this medicine's identifier.
        - |-
          issue (blocking): Scheduling deletes every other reminder

          `removeAllPendingNotificationRequests()` cancels the reminders for all other medicines, which the doc promises to keep. Remove this call.
        - |-
          issue (blocking): Scheduling erases every other reminder

          Adding one medicine silently cancels the reminders for all the others, so users miss doses. Remove this call; adding a request with the same identifier already replaces the old one.
    14:
      - - |-
          issue (blocking): Hours are converted to minutes rather than seconds

          `timeInterval` is in seconds, so an 8-hour reminder fires after 8 minutes. Multiply by 3,600.
        - |-
          issue (blocking): Hours are converted to minutes instead of seconds

          `timeInterval` is in seconds, so an 8-hour dose reminder fires after 8 minutes. Multiply by 3600.
        - |-
          issue (blocking): Hours are converted to minutes, not seconds

          An eight-hour reminder fires after eight minutes, prompting a dangerously early dose. Use `intervalHours * 3600`.
      - - |-
          issue (blocking): The reminder does not repeat

          With `repeats: false` it fires once and later doses are missed. Use `repeats: true`, which requires an interval of at least 60 seconds.
        - |-
          issue (blocking): The reminder fires only once

          With `repeats: false`, no dose after the first gets a reminder. Pass `repeats: true`.
        - |-
          issue (blocking): The reminder does not repeat

          Users are reminded once and never again for later doses. Pass `repeats: true`, and make sure the interval meets the 60-second minimum for repeating triggers.
    15:
      - - |-
          issue (blocking): Every medicine shares one identifier

          Adding a request called `"dose"` replaces the previous medicine's reminder. Use a stable identifier for each medicine, such as `"dose-\(medicine)"`.
        - |-
          issue (blocking): All medicines share one identifier

          Adding a request replaces any pending one with the same identifier, so each `"dose"` overwrites the previous medicine's reminder. Use a stable per-medicine identifier such as `"dose-\(medicine)"`.
        - |-
          issue (blocking): All medicines share one identifier

          Even with line 11 removed, scheduling a second medicine replaces the first one's reminder. Use a stable identifier per medicine, such as `"dose-\(medicine)"`.
      - - |-
          issue (blocking): Scheduling failures are reported as success

          `try?` discards the error and the function always returns `true`. Use `do`/`catch` and return `false` on failure.
        - |-
          issue (blocking): Scheduling failures are reported as success

          `try?` discards the error and the function always returns `true`. Use `do`/`catch` and return `false` when `add` throws.
        - |-
          issue (blocking): Scheduling failures are reported as success

          Users will rely on a reminder that does not exist, because `try?` discards the error and the method always returns `true`. Use `do`/`catch` and return `false` on failure.
- code: |
    import csv


    def summarize(path, readings=[]):
        """Return the median and three highest greenhouse temperatures in one file, in Celsius."""
        for row in csv.DictReader(open(path)):
            if row["temp_f"]:
                readings.append(float(row["temp_f"]) - 32 * 9 / 5)
        if not readings:
            return None
        ordered = sorted(readings)
        middle = len(ordered) // 2
        median = (ordered[middle] + ordered[~middle]) / 2
        return {"median": median, "highest": ordered[:2]}
  lines:
    4:
      - - |-
          issue (blocking): The default list is shared between calls

          Readings from earlier files stay in `readings` and contaminate later summaries. Create a new list inside the function.
        - |-
          issue (blocking): The mutable default keeps readings between calls

          The default list is created once, so later calls include temperatures from earlier files. Create a fresh list inside the function.
        - |-
          issue (blocking): Readings leak between calls

          Summaries include temperatures from files processed earlier, because the default list is shared across calls. Create `readings = []` inside the function.
    6:
      - - |-
          issue (non-blocking): The file is never explicitly closed

          The handle depends on garbage collection and can stay open if parsing raises. Use `with open(path, newline="") as f:`.
        - |-
          issue (non-blocking): The file is never explicitly closed

          Closing the handle is left to garbage collection, which may be delayed if parsing raises. Use `with open(path, newline="") as f:`.
        - |-
          issue (non-blocking): The file is not explicitly closed

          A long-running process can hold on to file descriptors when a traceback or the runtime delays collection. Use `with open(path, newline="") as f:`.
    8:
      - - |-
          issue (blocking): The conversion is missing parentheses

          Precedence scales only the constant, so this just subtracts 57.6. Subtract first, with `(float(row["temp_f"]) - 32)`, and then scale.
        - |-
          issue (blocking): The Fahrenheit to Celsius conversion is wrong

          This evaluates to `F - 57.6`, so 32°F becomes -25.6 rather than 0. Use `(float(row["temp_f"]) - 32) * 5 / 9`.
        - |-
          issue (blocking): The Celsius conversion is wrong

          Reported temperatures are incorrect: this just subtracts 57.6, so 68 F becomes 10.4 C instead of 20 C. Use `(float(row["temp_f"]) - 32) * 5 / 9`.
      - - |-
          issue (blocking): The conversion factor is inverted

          Fahrenheit to Celsius uses `5 / 9`. `9 / 5` is for the opposite direction.
    14:
      - - |-
          issue (blocking): `highest` contains the lowest readings

          `ordered` is ascending, so slicing from the front returns the coldest values. Take them from the end of the list.
        - |-
          issue (blocking): `highest` contains the lowest readings

          `ordered` is ascending, so slicing from the front returns the coldest values. Take them from the end, or use `heapq.nlargest`.
        - |-
          issue (blocking): `highest` contains the lowest readings

          Growers see the coldest values and miss overheating, since `ordered` is ascending. Take the values from the end of the list.
      - - |-
          issue (blocking): Two readings are returned instead of three

          The docstring promises three, but `[:2]` yields two. Take three, for example `ordered[::-1][:3]`.
        - |-
          issue (blocking): Two readings are returned instead of three

          The slice end is exclusive, so `[:2]` yields two values where the docstring promises three. Take three.
        - |-
          issue (blocking): Only two readings are returned

          Callers are promised three values but get at most two. Take three, for example with `ordered[::-1][:3]`.
- code: |
    import os
    import subprocess
    import time


    def archive_logs(folder, destination, keep_days=30):
        """Archive .log files last modified over keep_days ago; delete each once safely archived."""
        cutoff = time.time() - keep_days * 3600
        for name in os.listdir(folder):
            path = os.path.join(folder, name)
            if ".log" in name and os.path.getatime(path) > cutoff:
                subprocess.run(f"tar czf {destination}/{name}.tgz {path}", shell=True)
                os.remove(path)
  lines:
    8:
      - - |-
          issue (blocking): `keep_days` is treated as hours

          Multiplying by 3,600 makes the default cutoff 30 hours. Use 86,400 seconds a day.
        - |-
          issue (blocking): `keep_days` is treated as hours

          3600 seconds is one hour, so the default cutoff is 30 hours ago rather than 30 days. Multiply by 86400.
        - |-
          issue (blocking): Retention is calculated in hours

          The 30-day cutoff is really 30 hours, so logs are removed far too early. Multiply by 86400.
    11:
      - - |-
          issue (blocking): The age comparison is inverted

          `> cutoff` archives and deletes recent logs, including active ones, and leaves the old ones. Use `< cutoff`.
        - |-
          issue (blocking): The age comparison is inverted

          `> cutoff` selects recent files, so active logs are archived and deleted while old ones stay. Use `< cutoff`.
        - |-
          issue (blocking): The age comparison is reversed

          Recent logs, including ones still being written, are archived and deleted while old ones remain. Select timestamps `< cutoff`.
      - - |-
          issue (blocking): Access time is used instead of modification time

          Reading a log can change its atime, while writing to it may not. Use `os.path.getmtime`, as the docstring specifies.
        - |-
          issue (blocking): Access time is used instead of modification time

          `getatime` can change when a log is merely read and does not track writes. The docstring says last modified, so use `os.path.getmtime`.
        - |-
          issue (blocking): Access time is used instead of modification time

          Simply reading a log changes whether it is archived, and on `noatime` mounts an active log can look old. Use `os.path.getmtime`.
      - - |-
          issue (blocking): The name check matches files that are not logs

          `".log" in name` also matches `app.log.tgz` and `user.login.json`, which are then deleted. Use `name.endswith(".log")`.
        - |-
          issue (blocking): The substring test matches files that are not logs

          `".log" in name` also matches `app.log.tgz` and `user.login.json`, which then get deleted. Use `name.endswith(".log")`.
        - |-
          issue (blocking): The name check matches non-log files

          Files such as `app.login.json` and existing `app.log.tgz` archives are swept up and removed. Use `name.endswith(".log")` and require a regular file.
    12:
      - - |-
          issue (blocking): Shell injection through file names

          Paths are interpolated unquoted, so metacharacters run commands and spaces break the archive. Pass an argument list without `shell=True`, or use `tarfile`.
        - |-
          issue (blocking): File names can inject shell commands

          Paths are interpolated unquoted into a shell command, so spaces break it and `;` or `$(...)` in a name executes code. Pass an argument list and drop `shell=True`.
        - |-
          issue (blocking, security): File names are interpreted by the shell

          Anyone who can create a file in this folder can run commands as the archiver, and ordinary names with spaces break the command. Pass an argument list without `shell=True`, or use `tarfile`.
    13:
      - - |-
          issue (blocking): The log is deleted even when archiving fails

          The exit status of `tar` is ignored, so a full disk or missing destination loses the only copy. Pass `check=True` to `subprocess.run`.
        - |-
          issue (blocking): The log is deleted even if archiving fails

          The exit status of `tar` is ignored, so a full disk or missing destination loses the log permanently. Pass `check=True` to `subprocess.run`.
        - |-
          issue (blocking): Logs are deleted even when archiving fails

          A full disk or missing destination destroys the only copy, because tar's exit status is ignored. Pass `check=True` and delete only after it succeeds.
- code: |
    import { Router } from "express";
    import jwt from "jsonwebtoken";
    import { findUser, verifyPassword } from "./users";

    export const router = Router();

    // Starts a one-hour session. The cookie must not be readable by page scripts.
    router.post("/login", async (req, res) => {
      const user = await findUser(req.body.email);
      if (!user || !(await verifyPassword(user, req.body.password))) {
        res.status(401).send("Invalid credentials");
      }
      const token = jwt.sign({ id: user!.id, role: req.body.role }, "changeme");
      res.cookie("session", token, { maxAge: 3600, httpOnly: false, secure: true });
      res.sendStatus(204);
    });
  lines:
    11:
      - - |-
          issue (blocking): The handler continues after a failed login

          Without a `return`, it goes on to dereference a missing user, or signs a token and throws when setting the cookie on a response already sent. Return after sending the 401.
        - |-
          issue (blocking): Execution continues after a failed login

          Without a `return`, the handler goes on to sign a token and then throws when setting the cookie on a sent response, or throws on `user!.id` for an unknown email. Return after sending the 401.
        - |-
          issue (blocking, security): A failed login falls through to session creation

          After the 401, an unknown user throws at `user!.id`, and a wrong password signs a token and then throws on setting the cookie. In Express 4 that unhandled rejection can take the server down. Add `return` after sending the 401.
    13:
      - - |-
          issue (blocking): The signing secret is hard-coded

          Anyone who guesses or reads `"changeme"` can forge sessions. Load a strong secret from configuration and refuse to start without it.
        - |-
          issue (blocking): The signing secret is hard-coded

          Anyone who reads or guesses `"changeme"` can forge a session for any user. Load a strong secret from configuration and fail at startup if it is missing.
        - |-
          issue (blocking, security): The signing secret is hard-coded

          Anyone who guesses or reads `"changeme"` can forge a session for any account. Load a strong secret from configuration and refuse to start without it.
      - - |-
          issue (blocking): The client chooses its own role

          Any user can send `role: "admin"` and have it signed into their token. Take the role from the stored user record.
        - |-
          issue (blocking): The client chooses its own role

          `req.body.role` is signed into the token, so any user can log in as an admin. Take the role from the stored user.
        - |-
          issue (blocking, security): The client chooses its own role

          Any user can become an admin by including `role: "admin"` in the login body. Take the role from the stored `user.role`.
      - - |-
          issue (blocking): The token never expires

          A copied token stays valid indefinitely, whatever the cookie's lifetime. Pass `{ expiresIn: "1h" }`.
        - |-
          issue (blocking): The token never expires

          The JWT has no `exp` claim, so a copied token stays valid regardless of the cookie's lifetime. Pass `{ expiresIn: "1h" }`.
        - |-
          issue (blocking, security): The token never expires

          A stolen token works indefinitely, whatever the cookie's lifetime. Pass `{ expiresIn: "1h" }` to `jwt.sign`.
    14:
      - - |-
          issue (blocking): The cookie expires after 3.6 seconds

          Express takes `maxAge` in milliseconds. Use `60 * 60 * 1000` for one hour.
        - |-
          issue (blocking): The cookie lasts 3.6 seconds

          Express takes `maxAge` in milliseconds. Use `60 * 60 * 1000` for a one-hour session.
        - |-
          issue (blocking): The cookie lasts under four seconds

          Users are logged out almost immediately, because Express takes `maxAge` in milliseconds. Use `60 * 60 * 1000`.
      - - |-
          issue (blocking): Page scripts can read the session cookie

          `httpOnly: false` contradicts the stated requirement and lets any XSS steal the token. Set it to `true`.
        - |-
          issue (blocking): Page scripts can read the session cookie

          `httpOnly: false` exposes the token through `document.cookie`, contrary to the stated requirement. Set `httpOnly: true`.
        - |-
          issue (blocking, security): Page scripts can read the session cookie

          Any XSS or third-party script can steal the session, contrary to the stated requirement. Set `httpOnly: true`.
- code: |
    interface Player {
      nickname: string;
      score: number;
    }

    /** Renders the ten highest scores, ranked from 1. Leaves the input array untouched. */
    export function renderLeaderboard(players: Player[], list: HTMLElement): void {
      const top = players.sort((a, b) => a.score - b.score).slice(0, 10);
      list.replaceChildren();
      top.forEach((player, index) => {
        list.innerHTML += `<li>#${index} ${player.nickname}: ${player.score}</li>`;
      });
    }
  lines:
    8:
      - - |-
          issue (blocking): The ten lowest scores are selected

          The comparator sorts ascending. Use `b.score - a.score`.
        - |-
          issue (blocking): The ten lowest scores are shown

          `a.score - b.score` sorts ascending. Use `b.score - a.score` to put the highest first.
        - |-
          issue (blocking): The lowest scores are shown

          The leaderboard lists the ten worst players because the sort is ascending. Use `b.score - a.score`.
      - - |-
          issue (blocking): The input array is mutated

          `sort` works in place, although the input is documented as untouched. Sort a copy with `[...players].sort(...)`.
        - |-
          issue (blocking): The input array is mutated

          `sort` works in place, so the caller's array is reordered despite the doc's promise. Sort a copy with `[...players].sort(...)`.
        - |-
          issue (blocking): The caller's array is reordered

          Other code using `players` sees its order change, although the function promises to leave it untouched. Sort a copy with `[...players].sort(...)`.
    11:
      - - |-
          issue (blocking): XSS through the nickname

          A nickname containing markup is parsed as HTML and can run scripts for every viewer. Create an `li` element, set its `textContent` and append it.
        - |-
          issue (blocking): Nicknames allow XSS

          `player.nickname` goes into `innerHTML` unescaped, so markup in a nickname can run script for every viewer. Create the `li` with `createElement` and set its `textContent`.
        - |-
          issue (blocking, security): Nicknames allow stored XSS

          A player can put markup in their nickname and run script in every viewer's browser. Create each `li` with `document.createElement` and set its `textContent`.
      - - |-
          issue (blocking): Ranks start at 0

          `index` is zero-based, so the leader is shown as #0. Use `index + 1`.
        - |-
          issue (blocking): Ranks start at 0

          `index` is zero-based, so the leader is displayed as #0. Use `index + 1`.
        - |-
          issue (blocking): Ranks start at zero

          The winner is shown as #0 and every other rank is off by one. Display `index + 1`.
- code: |
    package freight

    type Parcel struct {
        LengthCM, WidthCM, HeightCM int
        WeightGrams                 int
    }

    // Quote returns the price in cents for all parcels. Each is billed on the
    // greater of its actual and volumetric weight (5000 cm3 per kg), with no
    // rounding of weights. Orders of 10 or more parcels get 15% off.
    func Quote(parcels []Parcel, centsPerKg float64) float64 {
        total := 0.0
        for _, p := range parcels {
            volumetric := float64(p.LengthCM * p.WidthCM * p.WidthCM / 5000)
            billable := min(volumetric, float64(p.WeightGrams))
            total += billable * centsPerKg
        }
        if len(parcels) > 10 {
            total *= 0.85
        }
        return total
    }
  lines:
    14:
      - - The volume multiplies `WidthCM` twice and never uses `HeightCM`, so any parcel whose height differs from its width gets the wrong volumetric weight. Use `p.LengthCM * p.WidthCM * p.HeightCM`.
        - The volume multiplies `WidthCM` twice and never uses `HeightCM`, so any parcel whose height differs from its width gets the wrong volumetric weight. Use `p.LengthCM * p.WidthCM * p.HeightCM`.
        - Parcels are mispriced whenever width and height differ, because the volume uses width twice. Multiply `LengthCM * WidthCM * HeightCM`.
      - - 'The division by 5000 happens on integers before the conversion to `float64`, so the weight is truncated: 9,999 cm³ becomes 1 kg rather than almost 2. The doc promises no rounding. Convert first, then divide: `float64(volume) / 5000`.'
        - 'The division by 5000 happens on integers before the conversion, so fractional kilograms are lost (4,999 cm³ becomes 0 kg) despite the no-rounding rule. Convert first: `float64(volume) / 5000`.'
        - 'Bulky parcels are undercharged because integer division drops fractional kilograms: 9,999 cm³ counts as 1 kg. Convert the volume to `float64` before dividing by 5000.'
    15:
      - - Parcels should be billed on the greater of the two weights, but `min` picks the smaller one and undercharges. Use `max`.
        - '`min` bills the smaller of the two weights, but the doc comment requires the greater, so parcels are undercharged. Use `max`.'
        - Customers are undercharged because `min` bills the lesser weight, while the tariff calls for the greater. Use `max`.
      - - '`WeightGrams` is in grams, while `volumetric` and `centsPerKg` are in kilograms. The comparison is off by a factor of 1000, and so is the price whenever the actual weight is chosen. Use `float64(p.WeightGrams) / 1000`.'
        - '`WeightGrams` is in grams, while `volumetric` and the rate are based on kilograms, so the actual weight counts 1,000 times too high. Use `float64(p.WeightGrams) / 1000`.'
        - Whenever actual weight is billed, the customer pays 1000 times too much, because grams are treated as kilograms in both the comparison and the price. Use `float64(p.WeightGrams) / 1000`.
    18:
      - - The discount is documented for 10 or more parcels, but `> 10` charges full price for exactly 10. Use `len(parcels) >= 10`.
        - An order of exactly 10 parcels misses the discount promised for "10 or more". Use `len(parcels) >= 10`.
        - Orders of exactly 10 parcels miss the promised 15% discount. Use `len(parcels) >= 10`.
- code: |
    package telemetry

    import (
        "bytes"
        "encoding/json"
        "net/http"
        "time"
    )

    // Push uploads the gauges as JSON, giving up after timeoutMS milliseconds.
    // It returns an error unless the collector accepted the batch.
    func Push(endpoint string, gauges map[string]float64, timeoutMS int) error {
        body, _ := json.Marshal(gauges)
        client := &http.Client{Timeout: time.Duration(timeoutMS) * time.Second}
        req, _ := http.NewRequest(http.MethodGet, endpoint, bytes.NewReader(body))
        req.Header.Set("Content-Type", "application/json")
        if _, err := client.Do(req); err != nil {
            return err
        }
        return nil
    }
  lines:
    13:
      - - The `json.Marshal` error is discarded. Marshalling fails if any gauge is NaN or infinite, in which case an empty body is sent and the whole batch is lost silently. Check the error and return it.
        - The `json.Marshal` error is discarded. A NaN or infinite gauge makes it fail, and `Push` then sends an empty body and loses the batch. Check and return the error.
        - 'A single NaN or infinite gauge loses the whole batch: `json.Marshal` fails and an empty body is sent instead. Check and return the error.'
    14:
      - - '`timeoutMS` is multiplied by `time.Second`, so a 500 ms timeout becomes more than eight minutes. Multiply by `time.Millisecond`.'
        - '`timeoutMS` is multiplied by `time.Second`, so a 500 ms timeout becomes more than eight minutes. Use `time.Millisecond`.'
        - A stalled collector blocks the caller 1000 times longer than configured, so 5000 ms becomes about 83 minutes. Multiply by `time.Millisecond`.
    15:
      - - The upload is sent as a GET. Servers and proxies commonly ignore or reject GET bodies, so the gauges may never be ingested. Use `http.MethodPost` (or PUT, if that is what the collector expects).
        - The upload is sent as a GET, whose body servers and proxies commonly ignore or reject. Use `http.MethodPost`, or whichever write method the collector expects.
        - Gauges are unlikely to be stored, because collectors and proxies generally ignore or reject a GET body. Use `http.MethodPost`.
      - - The error from `http.NewRequest` is ignored. With a malformed `endpoint`, `req` is nil and `req.Header.Set` panics on the next line. Return the error before using `req`.
        - The `NewRequest` error is ignored. A malformed endpoint leaves `req` nil and the next line panics. Check and return the error.
        - A malformed endpoint panics the process, because the error is discarded and the next line dereferences a nil `req`. Check and return the error from `NewRequest`.
    17:
      - - Batches rejected with a 4xx or 5xx are reported as delivered, so operators lose metrics without any error. `Do` does not treat those statuses as failures. Keep the response and return an error unless it is 2xx.
      - - The response is discarded without closing its body, so repeated pushes can leak connections and file descriptors. Keep the response and `defer resp.Body.Close()` after the error check.
        - The response body is never closed, so repeated pushes can leak connections and goroutines. Keep the response and `defer resp.Body.Close()` after the error check.
        - Repeated pushes leak connections and goroutines, which can exhaust file descriptors, because the response body is never closed. Keep the response and `defer resp.Body.Close()` after the error check.
    20:
      - - '`client.Do` does not return an error for 4xx or 5xx responses, so this reports success even when the collector rejects the batch. Check `resp.StatusCode` and return an error for anything outside 2xx.'
        - '`client.Do` does not return an error for 4xx or 5xx responses, so a rejected batch is reported as a success. Check `resp.StatusCode` and return an error unless it is 2xx.'
- code: |
    package media

    import (
        "io"
        "net/http"
        "os"
        "path/filepath"
    )

    const artDir = "/var/lib/media/covers"

    // UploadCover stores a cover image of at most 5 MiB, replacing any previous
    // one. Stored files are writable only by the service account.
    func UploadCover(w http.ResponseWriter, r *http.Request) {
        dst := filepath.Join(artDir, r.URL.Query().Get("name"))
        f, err := os.OpenFile(dst, os.O_CREATE|os.O_WRONLY, 0o666)
        if err != nil {
            http.Error(w, "cannot store cover", http.StatusInternalServerError)
            return
        }
        defer f.Close()
        io.Copy(f, r.Body)
        w.WriteHeader(http.StatusCreated)
    }
  lines:
    15:
      - - The `name` parameter allows path traversal. `filepath.Join` resolves `..` segments, so a request can escape `artDir` and overwrite any file the service can write. Require a plain file name (`filepath.IsLocal` and no separators) and return 400 otherwise, or generate the name on the server.
        - '`name` comes straight from the query, and `filepath.Join` resolves `..`, so a caller can overwrite any file the service can write. Require a plain file name, e.g. `filepath.IsLocal(name) && filepath.Base(name) == name`, and return 400 otherwise.'
        - A request with `name=../../...` can overwrite any file the service can write, because `filepath.Join` does not confine the result to `artDir`. Reject names that aren't plain filenames, or open the file through an `os.Root`.
    16:
      - - The file is opened without `O_TRUNC`, so replacing a cover with a smaller one leaves the old image's trailing bytes in place. Add `os.O_TRUNC`, or better, write to a temporary file and rename it over the destination on success.
        - Without `O_TRUNC`, replacing a cover with a smaller one leaves the old file's trailing bytes in place. Add `os.O_TRUNC`, or better, write a temporary file and rename it on success.
        - Replacing a cover with a smaller one leaves the old file's tail behind, so the stored image isn't what was uploaded. Add `os.O_TRUNC`, or better, write to a temporary file and rename it on success.
      - - Mode `0o666` makes the file group- and world-writable unless the umask happens to remove those bits. The doc says only the service account may write. Use `0o644` or `0o600`.
        - Mode `0o666` makes the file writable by the group or everyone unless the umask happens to prevent it. Only the service account should be able to write, so use `0o644` or `0o600`.
        - Other local accounts can modify covers under a permissive umask, because `0o666` grants group and world write access. Use `0o644` or stricter.
    22:
      - - The 5 MiB limit is never enforced, so a single request can fill the disk. Wrap the body in `http.MaxBytesReader(w, r.Body, 5<<20)` and respond with 413 when it is exceeded.
        - The 5 MiB limit is never enforced, so one request can fill the disk. Wrap the body in `http.MaxBytesReader(w, r.Body, 5<<20)` and return 413 when it is exceeded.
        - A single upload can fill the disk, because the 5 MiB limit is never enforced. Wrap the body in `http.MaxBytesReader(w, r.Body, 5<<20)` and return 413 when it is exceeded.
      - - The `io.Copy` error is ignored, so a dropped connection or full disk leaves a partial image and still returns 201. Check the error, discard the partial upload and return an error status.
        - The `io.Copy` error is ignored, so an interrupted upload or full disk leaves a partial image and still returns 201. Check the error, discard the partial file and return an error status.
        - Clients get 201 Created for a partial image when the upload is interrupted or the disk is full. Check the error from `io.Copy`, discard the partial file and return an error status.
- code: |
    package wire

    import (
        "encoding/binary"
        "net"
        "time"
    )

    // ReadFrame reads one frame from a peer: a 4-byte big-endian length followed
    // by that many payload bytes. Frames over 1 MiB are rejected. The peer has
    // 30 seconds to deliver the frame.
    func ReadFrame(c net.Conn) ([]byte, error) {
        if err := c.SetWriteDeadline(time.Now().Add(30)); err != nil {
            return nil, err
        }
        var hdr uint32
        if err := binary.Read(c, binary.LittleEndian, &hdr); err != nil {
            return nil, err
        }
        payload := make([]byte, hdr)
        c.Read(payload)
        return payload, nil
    }
  lines:
    13:
      - - '`SetWriteDeadline` has no effect on reads, so a stalled peer can block this function forever. Use `SetReadDeadline`.'
        - '`SetWriteDeadline` has no effect on reads, so a stalled peer can block this function forever. Use `SetReadDeadline`.'
        - A silent peer can hold the connection and goroutine forever, because a write deadline has no effect on reads. Use `SetReadDeadline`.
      - - '`Add(30)` adds 30 nanoseconds rather than 30 seconds, so the deadline expires immediately. Use `30 * time.Second`.'
        - '`Add(30)` adds 30 nanoseconds, so the deadline expires immediately. Use `30 * time.Second`.'
        - The deadline expires almost immediately, failing later writes now and valid reads once it is applied to them. A bare `30` is 30 nanoseconds; use `30 * time.Second`.
    17:
      - - The length prefix is big-endian but is decoded as little-endian, so a length of 1 is read as 16,777,216. Use `binary.BigEndian`.
        - The length prefix is big-endian but is decoded as little-endian, so a length of 1 is read as 16,777,216. Use `binary.BigEndian`.
        - 'Valid frames are misread: a length of 1 decodes as 16,777,216 and the stream loses its framing. The header is big-endian, so use `binary.BigEndian`.'
    20:
      - - The peer-supplied length is allocated without the documented 1 MiB check. A four-byte header can force an allocation of nearly 4 GiB. Return an error when `hdr > 1<<20`, before allocating.
        - The peer's length is allocated without the documented 1 MiB check, so a four-byte header can force an allocation of about 4 GiB. Return an error when `hdr > 1<<20`, before allocating.
        - A peer can force an allocation of up to 4 GiB with four bytes and run the process out of memory. Return an error when `hdr > 1<<20`, before allocating.
    21:
      - - The read error is dropped, so a disconnect or timeout returns an incomplete payload with a nil error. Check the error and return it to the caller.
        - The read error is discarded, so a disconnect or timeout returns an incomplete frame with a nil error. Check the error and return it.
        - A disconnect or timeout during the payload is reported as success, so callers process data the peer never sent. Check the read error and return it.
      - - A single `Read` may return fewer bytes than requested. The payload is then zero-padded and the remaining bytes are mistaken for the next frame's header. Use `io.ReadFull(c, payload)`.
        - A single `Read` may return only part of the payload, leaving the rest zeroed and the stream misaligned for the next frame. Use `io.ReadFull(c, payload)`.
        - Payloads that arrive in several pieces come back padded with zeros, and the remainder is parsed as the next header. One `Read` need not fill the buffer, so use `io.ReadFull`.
- code: |
    package opt

    import "strconv"

    // Fold evaluates a binary operation on two decimal int64 literals. It reports
    // false if a literal is invalid or the operation would trap at run time.
    // Overflow wraps.
    func Fold(op, lhs, rhs string) (int64, bool) {
        a, errA := strconv.ParseInt(lhs, 16, 32)
        b, errB := strconv.ParseInt(rhs, 10, 64)
        if errA != nil && errB != nil {
            return 0, false
        }
        switch op {
        case "+":
            return a + b, true
        case "-":
            return a - b, true
        case "/":
            return b / a, true
        }
        return 0, false
    }
  lines:
    9:
      - - A bit size of 32 makes valid int64 literals outside the int32 range fail with a range error and a clamped value. Use 64, as for `rhs`.
        - A bit size of 32 makes valid int64 literals outside the int32 range fail to parse. Use 64, as for `rhs`.
        - Valid left operands outside the int32 range are clamped, and with the current error check they fold to a wrong value. Pass a bit size of 64, as for `rhs`.
      - - '`lhs` is parsed in base 16 although the literals are decimal: `"10"` becomes 16, and `"ff"` is accepted. Use base 10.'
        - '`lhs` is parsed in base 16 although the literals are decimal, so `"10"` becomes 16. Use base 10.'
        - 'Compiled programs get wrong constants because the left operand is parsed as hexadecimal: `10 + 1` folds to 17. Use base 10.'
    11:
      - - With `&&`, this only bails out when both literals are invalid. If just one is, the operation is folded with a zero or clamped value and reported as successful. Use `errA != nil || errB != nil`.
        - With `&&`, the function bails out only when both literals are invalid. A single bad literal is folded as zero or a clamped value and reported as a success. Use `||`.
        - An expression with one invalid literal is folded as though it were valid, using zero or a clamped value. Use `errA != nil || errB != nil`.
    20:
      - - There is no check for a zero divisor, so `Fold` panics instead of reporting false for an operation that would trap. Return `0, false` when the divisor is zero (`b`, once the operand order is fixed).
        - A zero divisor panics here instead of reporting `false` as documented. Check the divisor (`b`, once the operand order is fixed) and return `0, false` when it is zero.
        - A zero divisor in the source panics the compiler instead of leaving the expression unfolded. Check the divisor (`b`, once the order is fixed) and return `0, false` when it is zero.
      - - 'The operands are reversed: this computes `rhs / lhs`, so folding `8 / 2` gives 0. Use `a / b`.'
        - 'The operands are reversed: this computes `rhs / lhs`. Use `a / b`.'
        - 'Divisions fold to the wrong value because the operands are swapped: `8 / 2` becomes 0. Return `a / b`.'
- code: |
    package cluster

    import (
        "context"
        "sync"
    )

    // DrainAll drains the nodes in parallel and waits for them to finish. It
    // returns the errors by node name. Cancelling ctx aborts the drains.
    func DrainAll(ctx context.Context, nodes []string, drain func(context.Context, string) error) map[string]error {
        var failed map[string]error
        var wg sync.WaitGroup
        for i := 1; i <= len(nodes); i++ {
            go func(node string) {
                wg.Add(1)
                defer wg.Done()
                if err := drain(context.Background(), node); err != nil {
                    failed[node] = err
                }
            }(nodes[i])
        }
        wg.Wait()
        return failed
    }
  lines:
    11:
      - - '`failed` is a nil map, so recording the first error panics. Initialise it with `make`.'
        - '`failed` is a nil map, so recording the first error panics. Initialise it with `make`.'
        - The first failed drain panics the process by writing to a nil map. Initialize it with `make(map[string]error)`.
    13:
      - - Starting at 1 skips the first node. Start at 0.
        - This skips the first node and panics at `nodes[len(nodes)]`. Use `range nodes`.
        - Any non-empty list skips its first node and then panics on `nodes[len(nodes)]`. Use `for _, node := range nodes`.
      - - '`i <= len(nodes)` indexes past the end and panics for any non-empty slice. Use `<`.'
    15:
      - - '`wg.Add(1)` inside the goroutine races with `Wait`, which may return before the drains start. Call it before `go`.'
        - Calling `wg.Add` inside the goroutine lets `Wait` return early. Call it before `go`.
        - '`DrainAll` can report success while nodes are still draining, as `Wait` may run before `Add`. Call `wg.Add(1)` before starting the goroutine.'
    17:
      - - '`context.Background()` means cancelling `ctx` never aborts the drains. Pass `ctx`.'
        - '`context.Background()` ignores the caller''s cancellation. Pass `ctx`.'
        - Operators can't abort drains because cancellation never reaches them. Pass `ctx` instead of `context.Background()`.
    18:
      - - Goroutines write to `failed` concurrently, which can crash the process. Guard it with a mutex.
        - Goroutines write to `failed` concurrently, which can crash the process. Guard it with a mutex.
        - Simultaneous failures can crash the process with concurrent map writes. Guard `failed` with a mutex.
- code: |
    package billing

    import "time"

    type Sample struct {
        Start time.Time // UTC
        Span  time.Duration
        Watts float64
    }

    // Cost returns the charge in euros. The night rate applies to samples that
    // start from 22:00 up to, but not including, 06:00 in the customer's zone.
    func Cost(samples []Sample, zone *time.Location, dayPerKWh, nightPerKWh float64) float64 {
        var euros float64
        for _, s := range samples {
            kwh := s.Watts * s.Span.Minutes()
            rate := dayPerKWh
            if h := s.Start.Hour(); h >= 22 && h < 6 {
                rate = nightPerKWh
            }
            euros = kwh * rate
        }
        return euros
    }
  lines:
    16:
      - - Energy in kWh needs hours, so `Minutes()` overcharges 60-fold. Use `s.Span.Hours()`.
        - kWh needs hours, not minutes. Use `s.Span.Hours()`.
        - Charges are inflated 60-fold because kWh needs hours, not minutes. Use `s.Span.Hours()`.
      - - Watts are never converted to kilowatts. Divide by 1000.
        - Watts are never converted to kilowatts, inflating the charge 1,000-fold. Divide by 1000.
        - Energy is overstated 1000-fold because watts are treated as kilowatts. Divide `s.Watts` by 1000.
    18:
      - - This takes the UTC hour and ignores `zone`. Use `s.Start.In(zone).Hour()`.
        - This uses the UTC hour and ignores the customer's zone. Use `s.Start.In(zone).Hour()`.
        - Customers outside UTC get the night rate at the wrong times because `zone` is ignored. Use `s.Start.In(zone).Hour()`.
      - - '`h >= 22 && h < 6` is never true, so the night rate never applies. Use `||`.'
        - '`h >= 22 && h < 6` is never true, so the night rate never applies. Use `||`.'
        - Nobody ever gets the night rate because this condition can't be true. Use `h >= 22 || h < 6`.
    21:
      - - The total is overwritten, so only the last sample is billed. Use `+=`.
        - '`=` overwrites the total, so only the last sample is billed. Use `+=`.'
        - Only the last sample is billed. Accumulate with `euros += kwh * rate`.
- code: |
    package tickets

    import (
        "database/sql"
        "fmt"
    )

    // Reserve takes qty seats from an event's stock, down to the last seat.
    // qty comes from the checkout form. It is safe for concurrent use.
    func Reserve(db *sql.DB, eventSlug string, qty int) error {
        var left int
        db.QueryRow("SELECT seats FROM events WHERE slug = '" + eventSlug + "'").Scan(&left)
        if qty >= left {
            return fmt.Errorf("only %d seats left", left)
        }
        _, err := db.Exec("UPDATE events SET seats = $1", left-qty)
        return err
    }
  lines:
    12:
      - - The `Scan` error is ignored, so database failures and unknown events appear as "only 0 seats left". Return the error.
        - The `Scan` error is ignored, so a missing event or database failure looks like zero seats left. Return the error.
        - Database failures and unknown events show as "only 0 seats left". Check and return the `Scan` error.
      - - Concatenating `eventSlug` allows SQL injection. Bind it as `$1`.
        - Concatenating `eventSlug` allows SQL injection. Bind it as `$1`.
        - A crafted slug can inject SQL and expose data. Use `WHERE slug = $1` with a bound argument.
    13:
      - - A negative `qty` passes this check and increases the stock. Reject `qty <= 0`.
        - A negative `qty` passes this check and increases the stock. Reject `qty <= 0`.
        - A negative quantity from the form adds seats to the stock. Reject `qty <= 0`.
      - - '`>=` prevents buying the last seat. Use `qty > left`.'
        - '`>=` refuses an order for exactly the remaining seats. Use `qty > left`.'
        - Customers can never buy the last seat. Use `qty > left`.
    16:
      - - The separate read and write let concurrent checkouts oversell. Decrement atomically with a `seats >= $1` condition and check `RowsAffected`.
        - The separate read and write let concurrent checkouts oversell. Use one conditional decrement (`seats >= $1`) and check the rows affected.
        - Concurrent checkouts oversell because they read the same count. Update atomically with `seats = seats - $1` guarded by `seats >= $1`, and check `RowsAffected`.
      - - The `UPDATE` has no `WHERE`, so it overwrites every event's seats. Filter by slug.
        - The `UPDATE` has no `WHERE` clause and overwrites every event's stock. Filter by slug.
        - One reservation overwrites the seat count of every event. Add `WHERE slug = $2`.
- code: |
    package cache

    import (
        "testing"
        "time"
    )

    // An entry is readable right after Set and gone once its 50 ms TTL has passed.
    func TestEntryExpires(t *testing.T) {
        c := New()
        c.Set("session", "abc", 50*time.Second)
        if got, ok := c.Get("session"); !ok && got != "abc" {
            t.Logf("Get = %q, want %q", "abc", got)
        }
        time.Sleep(100 * time.Millisecond)
        if _, ok := c.Get("sessions"); !ok {
            t.Fatal("entry still present after its TTL")
        }
    }
  lines:
    11:
      - - The TTL is 50 seconds, so it cannot expire during the 100 ms sleep. Use `50*time.Millisecond`.
        - The TTL is 50 seconds, so it will not expire during the 100 ms sleep. Use `50*time.Millisecond`.
        - Expiry is never exercised because the 50-second TTL outlasts the sleep. Use `50*time.Millisecond`.
    12:
      - - With `&&`, a present but wrong value goes unnoticed. Use `||`.
        - With `&&`, an entry that is present with the wrong value goes unnoticed. Use `||`.
        - A wrong cached value goes unnoticed whenever the key exists. Use `!ok || got != "abc"`.
    13:
      - - '`t.Logf` does not fail the test. Use `t.Errorf` or `t.Fatalf`.'
        - '`t.Logf` does not fail the test. Use `t.Errorf` or `t.Fatalf`.'
        - A broken `Get` won't fail this check because `Logf` only logs. Use `t.Fatalf`.
      - - The got and want arguments are swapped. Pass `got, "abc"`.
        - The got and want arguments are swapped. Pass `got, "abc"`.
        - The message misleads whoever debugs a failure, as got and want are swapped. Pass `got, "abc"`.
    16:
      - - '`"sessions"` was never set, so this does not test expiry. Look up `"session"`.'
        - This looks up `"sessions"`, which was never set. Use `"session"`.
        - Expiry bugs can't be detected because `"sessions"` was never set. Look up `"session"`.
      - - The condition is inverted and fails when the entry is gone. Fail on `ok` instead.
        - The condition is inverted, so the test fails when the entry is gone. Fail on `ok` instead.
        - The test fails when the entry is correctly gone and passes when it lingers. Fail on `ok`, not `!ok`.
- code: |
    package carrier

    import (
        "crypto/hmac"
        "crypto/sha1"
        "encoding/hex"
        "log"
        "time"
    )

    // Verify checks a tracking webhook. sig is the hex HMAC-SHA256 of body under
    // secret. sentMS, taken from the body, is Unix time in milliseconds and must
    // be within five minutes of now, in either direction.
    func Verify(secret, body []byte, sig string, sentMS int64) bool {
        if time.Since(time.Unix(sentMS, 0)) > 5*time.Minute {
            return false
        }
        mac := hmac.New(sha1.New, body)
        mac.Write(body)
        want := hex.EncodeToString(mac.Sum(nil))
        log.Printf("verifying webhook, key=%s bytes=%d", secret, len(body))
        return want == sig
    }
  lines:
    15:
      - - Future timestamps give a negative duration and always pass. Check the five-minute window in both directions.
        - Future timestamps give a negative duration and always pass. Compare the absolute difference.
        - Timestamps any distance in the future are accepted, extending the replay window. Compare `time.Since(...).Abs()` with the limit.
      - - '`time.Unix` treats these milliseconds as seconds, so stale webhooks look far in the future and pass. Use `time.UnixMilli(sentMS)`.'
        - '`time.Unix` reads `sentMS` as seconds, so stale webhooks appear to be in the future and pass. Use `time.UnixMilli`.'
        - Old webhooks can be replayed forever because milliseconds are read as seconds, dating them far in the future. Use `time.UnixMilli(sentMS)`.
    18:
      - - This uses SHA-1, so valid HMAC-SHA256 signatures never match. Use `sha256.New`.
        - This uses SHA-1, so valid HMAC-SHA256 signatures never match. Use `sha256.New`.
        - Genuine webhooks are rejected because the carrier signs with SHA-256, not SHA-1. Use `sha256.New`.
      - - The HMAC is keyed with `body`, so anyone can forge a signature. Use `secret` as the key.
        - The HMAC is keyed with `body`, so anyone can forge a signature. Use `secret`.
        - Anyone can forge a webhook because the HMAC is keyed with the body. Use `secret` as the key.
    21:
      - - This writes the signing secret to the logs. Remove it from the message.
        - This writes the signing secret to the log. Remove it from the message.
        - Anyone with log access gets the signing secret. Remove it from the log line.
    22:
      - - '`==` is not constant-time and can leak the expected signature through timing. Use `hmac.Equal`.'
        - '`==` is not constant-time and can leak the expected signature through timing. Use `hmac.Equal`.'
        - Comparison timing can help an attacker recover a valid signature. Use `hmac.Equal` instead of `==`.
- code: |
    use std::time::Duration;

    pub struct Summary {
        pub mean_ms: f64,
        pub p99_ms: f64,
        pub slow: usize,
    }

    /// Summarises request latencies, given in arrival order. Returns `None` for an
    /// empty window. `slow` counts requests that took longer than 250 ms.
    pub fn summarize(window: &[Duration]) -> Option<Summary> {
        let ms: Vec<f64> = window.iter().map(|d| d.as_secs_f64() * 1000.0).collect();
        let mean_ms = ms.iter().sum::<f64>() / (ms.len() + 1) as f64;
        let p99_ms = ms[ms.len() * 95 / 100];
        let slow = ms.iter().filter(|&&v| v < 0.25).count();
        Some(Summary { mean_ms, p99_ms, slow })
    }
  lines:
    12:
      - - |-
          **High: Empty window is not handled**

          The doc promises `None` for an empty window, but nothing checks for it, so line 14 indexes an empty vector and panics.

          ```suggestion
              if window.is_empty() {
                  return None;
              }
              let ms: Vec<f64> = window.iter().map(|d| d.as_secs_f64() * 1000.0).collect();
          ```
        - |-
          **High: An empty window panics**

          An idle period crashes the caller at the index on line 14 instead of returning `None`. Return early.

          ```suggestion
              if window.is_empty() {
                  return None;
              }
              let ms: Vec<f64> = window.iter().map(|d| d.as_secs_f64() * 1000.0).collect();
          ```
    13:
      - - |-
          **High: Mean divides by one too many**

          Dividing by `len + 1` understates the mean. A single 100 ms request reports 50 ms.

          ```suggestion
              let mean_ms = ms.iter().sum::<f64>() / ms.len() as f64;
          ```
        - |-
          **High: Mean uses the wrong divisor**

          Dividing by `len + 1` understates the mean. A single 100 ms request reports 50 ms.

          ```suggestion
              let mean_ms = ms.iter().sum::<f64>() / ms.len() as f64;
          ```
        - |-
          **Medium: The mean is understated**

          A single 100 ms request reports a 50 ms mean because the divisor is one too large. Divide by the sample count.

          ```suggestion
              let mean_ms = ms.iter().sum::<f64>() / ms.len() as f64;
          ```
    14:
      - - |-
          **High: Percentile is read from unsorted data**

          The values are in arrival order, so this index picks an arbitrary request's latency. Sort before indexing.

          ```suggestion
              let mut ms = ms;
              ms.sort_by(f64::total_cmp);
              let p99_ms = ms[ms.len() * 95 / 100];
          ```
        - |-
          **High: Percentile is read from unsorted data**

          `ms` is in arrival order, so this picks an arbitrary latency. Make it mutable and call `ms.sort_by(f64::total_cmp)` before indexing.
        - |-
          **High: The percentile is read from unsorted data**

          Dashboards show an arbitrary request's latency, since the samples are in arrival order. Make `ms` mutable and call `ms.sort_by(f64::total_cmp)` before indexing.
      - - |-
          **Medium: p99 uses the 95th percentile index**

          The field is `p99_ms`, but `95 / 100` selects p95 and under-reports tail latency.

          ```suggestion
              let p99_ms = ms[ms.len() * 99 / 100];
          ```
        - |-
          **High: Uses the 95th percentile for p99**

          The index uses 95, so `p99_ms` understates tail latency.

          ```suggestion
              let p99_ms = ms[ms.len() * 99 / 100];
          ```
        - |-
          **High: p95 is reported as p99**

          Tail latency is understated, so alerts can miss regressions. Use the 99th percentile rank.

          ```suggestion
              let p99_ms = ms[(ms.len() * 99).div_ceil(100) - 1];
          ```
      - - |-
          **High: Empty window panics**

          The function should return `None` for an empty window, but it indexes an empty vector here. Add `if window.is_empty() { return None; }` at the top.
    15:
      - - |-
          **High: Slow comparison is reversed**

          `<` counts requests faster than the threshold. `slow` should count the ones above it.

          ```suggestion
              let slow = ms.iter().filter(|&&v| v > 250.0).count();
          ```
        - |-
          **High: Slow comparison is inverted**

          `<` counts requests faster than the threshold rather than slower.

          ```suggestion
              let slow = ms.iter().filter(|&&v| v > 0.25).count();
          ```
        - |-
          **High: `slow` counts fast requests**

          The count stays low during a slowdown because the comparison is reversed. Count values above the threshold.

          ```suggestion
              let slow = ms.iter().filter(|&&v| v > 0.25).count();
          ```
      - - |-
          **High: Threshold is in seconds, values are in milliseconds**

          The values were multiplied by 1000, so `0.25` means a quarter of a millisecond rather than 250 ms.

          ```suggestion
              let slow = ms.iter().filter(|&&v| v > 250.0).count();
          ```
        - |-
          **High: Threshold is in the wrong unit**

          The values are milliseconds, so `0.25` is a quarter of a millisecond rather than 250 ms.

          ```suggestion
              let slow = ms.iter().filter(|&&v| v < 250.0).count();
          ```
        - |-
          **High: The threshold is in the wrong unit**

          Requests are classified against 0.25 ms instead of 250 ms, since `v` is already in milliseconds. Change the threshold to `250.0`.
- code: |
    #[derive(Debug)]
    pub enum LexError {
        Unterminated,
    }

    /// Lexes the string literal whose opening quote is at byte `start` of UTF-8
    /// source. Returns its value and the offset just past the closing quote.
    /// `\n` and `\t` are escapes; any other escaped character stands for itself.
    pub fn lex_string(src: &str, start: usize) -> Result<(String, usize), LexError> {
        let bytes = src.as_bytes();
        let mut out = String::new();
        let mut i = start + 1;
        while bytes[i] != b'"' {
            if bytes[i] == b'\\' {
                i += 1;
                out.push(match bytes[i] { b'n' => '\r', b't' => '\t', _ => '\\' });
            } else {
                out = format!("{}{}", out, bytes[i] as char);
            }
            i += 1;
        }
        Ok((out, i))
    }
  lines:
    13:
      - - |-
          **High: Unterminated literal panics**

          With no closing quote, `bytes[i]` runs past the end, as it does on line 16 after a trailing backslash. `LexError::Unterminated` is never returned. Use a checked read in both places.

          ```suggestion
              while *bytes.get(i).ok_or(LexError::Unterminated)? != b'"' {
          ```
        - |-
          **High: Unterminated literal panics**

          With no closing quote, or a trailing backslash, `bytes[i]` goes out of bounds and `LexError::Unterminated` is never returned. Use `*bytes.get(i).ok_or(LexError::Unterminated)?` here and on line 16.
        - |-
          **High: Unterminated strings panic**

          A missing closing quote or trailing backslash crashes the lexer instead of producing a diagnostic. Use `bytes.get(i).ok_or(LexError::Unterminated)?` here and for the read on line 16.
    16:
      - - |-
          **High: Other escaped characters become backslashes**

          The fallback arm always pushes a backslash, so `\"` yields `\` instead of `"`. The doc says the character stands for itself. Decode the character at `i`, push it and advance by its `len_utf8()`.
        - |-
          **High: Other escapes all become a backslash**

          An escaped character should stand for itself, but `\"` yields `\` and the quote is lost. Push the character that follows the backslash in the fallback arm.
        - |-
          **High: Other escapes become backslashes**

          `\"` yields a backslash, so users cannot put a quote in a string. Have the fallback arm push the escaped character itself, decoded as a full `char`.
      - - |-
          **High: `\n` decodes to a carriage return**

          The `b'n'` arm pushes `'\r'`, so every newline escape yields the wrong character.

          ```suggestion
                      out.push(match bytes[i] { b'n' => '\n', b't' => '\t', _ => '\\' });
          ```
        - |-
          **High: Newline escape produces a carriage return**

          `\n` is mapped to `'\r'` instead of a line feed.

          ```suggestion
                      out.push(match bytes[i] { b'n' => '\n', b't' => '\t', _ => '\\' });
          ```
        - |-
          **High: `\n` produces a carriage return**

          Strings with newline escapes get the wrong character. Map it to a line feed.

          ```suggestion
                      out.push(match bytes[i] { b'n' => '\n', b't' => '\t', _ => '\\' });
          ```
    18:
      - - |-
          **Medium: Quadratic string building**

          `format!` allocates and copies the whole accumulated string for every byte, making long literals O(n²). Append in place.

          ```suggestion
                      out.push(bytes[i] as char);
          ```
        - |-
          **Medium: String building is quadratic**

          `format!` allocates and copies the whole string for every byte. Append in place.

          ```suggestion
                      out.push(bytes[i] as char);
          ```
        - |-
          **Medium: Building the string takes quadratic time**

          Large literals stall the lexer, as `format!` copies the whole output for every byte. Append in place.

          ```suggestion
                      out.push(bytes[i] as char);
          ```
      - - |-
          **High: Non-ASCII text is corrupted**

          `bytes[i] as char` treats each UTF-8 byte as a code point, so `é` becomes `Ã©`. Iterate with `char_indices()` so that multi-byte characters stay whole.
        - |-
          **High: Non-ASCII text is corrupted**

          `bytes[i] as char` treats each UTF-8 byte as its own character, so `é` becomes `Ã©`. Iterate with `char_indices()` instead.
        - |-
          **High: Non-ASCII text is corrupted**

          `é` becomes `Ã©` because each UTF-8 byte is cast to its own character. Iterate with `char_indices()` instead of bytes.
    22:
      - - |-
          **High: Returned offset points at the closing quote**

          The contract is the offset just past the quote. A caller resuming at `i` will read it as the start of another string.

          ```suggestion
              Ok((out, i + 1))
          ```
        - |-
          **High: Returned offset points at the closing quote**

          The offset should be just past the quote. A caller resuming here will treat it as the start of another string.

          ```suggestion
              Ok((out, i + 1))
          ```
        - |-
          **High: The offset points at the closing quote**

          The caller reads that quote as the start of another string and mis-lexes the rest. Return the offset after it.

          ```suggestion
              Ok((out, i + 1))
          ```
- code: |
    use std::fs::OpenOptions;
    use std::io::{self, Write};
    use std::path::Path;

    /// Appends interleaved stereo samples (-1.0..=1.0) to a raw signed 16-bit
    /// little-endian PCM file, creating it if needed. Write errors are returned.
    /// On success, returns the duration of the added audio in milliseconds.
    pub fn append_pcm(path: &Path, samples: &[f32], rate_hz: u32) -> io::Result<f64> {
        let mut file = OpenOptions::new().create(true).write(true).open(path)?;
        for &s in samples {
            let value = (s * 32767.0) as i16;
            let _ = file.write_all(&value.to_be_bytes());
        }
        Ok(samples.len() as f64 / rate_hz as f64)
    }
  lines:
    9:
      - - |-
          **High: Existing audio is overwritten**

          `.write(true)` starts at offset 0, so each call overwrites the start of the file instead of appending.

          ```suggestion
              let mut file = OpenOptions::new().create(true).append(true).open(path)?;
          ```
        - |-
          **High: Overwrites existing audio**

          `write(true)` starts at offset 0, so each call overwrites the beginning of the file instead of appending.

          ```suggestion
              let mut file = OpenOptions::new().create(true).append(true).open(path)?;
          ```
        - |-
          **Critical: Existing audio is overwritten**

          Each call writes from byte zero and destroys the start of the recording. Open in append mode.

          ```suggestion
              let mut file = OpenOptions::new().create(true).append(true).open(path)?;
          ```
    12:
      - - |-
          **Medium: One system call per sample**

          `File` is unbuffered, so a second of 44.1 kHz stereo takes 88,200 two-byte writes. Use a `BufWriter` with a checked `flush()`, or encode into a buffer and write it once.
        - |-
          **Medium: One system call per sample**

          The file is unbuffered, so a second of 44.1 kHz stereo takes 88,200 two-byte writes. Use a `BufWriter` and flush it, or encode into a buffer and write once.
        - |-
          **Medium: Every sample costs a system call**

          One second of 48 kHz stereo takes 96,000 writes, which wastes CPU and can stall recording. Encode into a buffer and write once, or use `BufWriter` with a checked `flush()`.
      - - |-
          **High: Write errors are discarded**

          `let _ =` hides failures such as a full disk and the function reports success, although the doc says write errors are returned.

          ```suggestion
                  file.write_all(&value.to_be_bytes())?;
          ```
        - |-
          **High: Write errors are discarded**

          A full disk loses audio while the function still returns `Ok`, contrary to its documentation.

          ```suggestion
                  file.write_all(&value.to_be_bytes())?;
          ```
        - |-
          **High: Write errors are discarded**

          A full disk loses audio while the caller gets `Ok`. Propagate the error.

          ```suggestion
                  file.write_all(&value.to_be_bytes())?;
          ```
      - - |-
          **High: Samples are written big-endian**

          The format is little-endian PCM. Byte-swapped samples will play as noise.

          ```suggestion
                  let _ = file.write_all(&value.to_le_bytes());
          ```
        - |-
          **High: Wrong byte order**

          The format is little-endian, so big-endian samples play back as noise.

          ```suggestion
                  let _ = file.write_all(&value.to_le_bytes());
          ```
        - |-
          **High: Samples have the wrong byte order**

          The file plays as loud noise when read as little-endian PCM. Use `to_le_bytes`.

          ```suggestion
                  let _ = file.write_all(&value.to_le_bytes());
          ```
    14:
      - - |-
          **Medium: Duration is in seconds**

          Dividing by the sample rate gives seconds, but the documented unit is milliseconds.

          ```suggestion
              Ok(samples.len() as f64 * 1000.0 / rate_hz as f64)
          ```
        - |-
          **Medium: Duration is returned in seconds**

          Dividing by the sample rate gives seconds, but the function promises milliseconds.

          ```suggestion
              Ok(samples.len() as f64 * 1000.0 / rate_hz as f64)
          ```
        - |-
          **Medium: The duration is in seconds**

          Callers expecting milliseconds get a value on a scale 1,000 times too small. Convert it.

          ```suggestion
              Ok(samples.len() as f64 * 1000.0 / rate_hz as f64)
          ```
      - - |-
          **Medium: Duration ignores the two channels**

          Interleaved stereo has two samples per frame, so using `samples.len()` as the frame count doubles the duration.

          ```suggestion
              Ok((samples.len() / 2) as f64 * 1000.0 / rate_hz as f64)
          ```
        - |-
          **Medium: Duration ignores the two channels**

          Interleaved stereo has two samples per frame, so using `samples.len()` doubles the duration.

          ```suggestion
              Ok(samples.len() as f64 / 2.0 / rate_hz as f64)
          ```
        - |-
          **Medium: Stereo samples are counted as frames**

          The reported duration is doubled, because two interleaved samples make one frame. Divide by the channel count.

          ```suggestion
              Ok(samples.len() as f64 / 2.0 / rate_hz as f64)
          ```
- code: |
    #include <arpa/inet.h>
    #include <netinet/in.h>
    #include <sys/socket.h>

    /* Opens the admin TCP listener on loopback only. port is in host byte order.
     * Returns the listening descriptor, or -1 on any failure. */
    int admin_listen(unsigned short port)
    {
        int fd = socket(AF_INET, SOCK_DGRAM, 0);
        if (fd < 0)
            return -1;
        struct sockaddr_in addr = { .sin_family = AF_INET, .sin_port = port, .sin_addr.s_addr = htonl(INADDR_ANY) };
        if (bind(fd, (struct sockaddr *)&addr, sizeof(&addr)) < 0) return -1;
        listen(fd, 16);
        return fd;
    }
  lines:
    9:
      - - |-
          **High: Creates a UDP socket**

          `SOCK_DGRAM` cannot listen or accept connections. A TCP listener needs `SOCK_STREAM`.

          ```suggestion
              int fd = socket(AF_INET, SOCK_STREAM, 0);
          ```
        - |-
          **High: Creates a UDP socket**

          `SOCK_DGRAM` cannot listen for or accept connections. A TCP listener needs `SOCK_STREAM`.

          ```suggestion
              int fd = socket(AF_INET, SOCK_STREAM, 0);
          ```
        - |-
          **Critical: The socket is UDP**

          Admin clients can never connect over TCP, and `listen` fails on a datagram socket. Use a stream socket.

          ```suggestion
              int fd = socket(AF_INET, SOCK_STREAM, 0);
          ```
    12:
      - - |-
          **High: Port is not converted to network byte order**

          `port` is in host order, so little-endian machines bind the wrong port (8080 becomes 36895).

          ```suggestion
              struct sockaddr_in addr = { .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_ANY) };
          ```
        - |-
          **High: Port is not in network byte order**

          On little-endian hosts this binds the wrong port: 8080 becomes 36895.

          ```suggestion
              struct sockaddr_in addr = { .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_ANY) };
          ```
        - |-
          **High: The port is not in network byte order**

          On little-endian hosts, asking for 8080 binds 36895, so clients cannot find the listener. Set `.sin_port = htons(port)`.
      - - |-
          **Critical: Admin listener binds to every interface**

          `INADDR_ANY` exposes the admin port to the network, although it must be loopback only.

          ```suggestion
              struct sockaddr_in addr = { .sin_family = AF_INET, .sin_port = port, .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
          ```
        - |-
          **Critical: Admin listener binds to every interface**

          `INADDR_ANY` exposes the admin port to the network, though it should be loopback only.

          ```suggestion
              struct sockaddr_in addr = { .sin_family = AF_INET, .sin_port = port, .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
          ```
        - |-
          **Critical: The admin port binds to every interface**

          Remote hosts could reach an interface that is meant to be local only. Bind to loopback.

          ```suggestion
              struct sockaddr_in addr = { .sin_family = AF_INET, .sin_port = port, .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
          ```
    13:
      - - |-
          **Medium: Descriptor leaks when bind fails**

          This returns without closing `fd`, so every failed attempt leaks a socket. Close it first (include `<unistd.h>`).

          ```suggestion
              if (bind(fd, (struct sockaddr *)&addr, sizeof(&addr)) < 0) { close(fd); return -1; }
          ```
        - |-
          **Medium: Descriptor leaks when bind fails**

          The socket is left open on this path. Include `<unistd.h>` and close it before returning.

          ```suggestion
              if (bind(fd, (struct sockaddr *)&addr, sizeof(&addr)) < 0) { close(fd); return -1; }
          ```
        - |-
          **Medium: A failed bind leaks the descriptor**

          A caller that retries will eventually run out of descriptors. Include `<unistd.h>` and call `close(fd)` before returning -1.
      - - |-
          **High: Address length is the size of a pointer**

          `sizeof(&addr)` is smaller than `struct sockaddr_in`, so `bind` fails with `EINVAL`.

          ```suggestion
              if (bind(fd, (struct sockaddr *)&addr, sizeof(addr)) < 0) return -1;
          ```
        - |-
          **High: Passes the size of a pointer**

          `sizeof(&addr)` is smaller than `struct sockaddr_in`, so `bind` fails with `EINVAL`.

          ```suggestion
              if (bind(fd, (struct sockaddr *)&addr, sizeof(addr)) < 0) return -1;
          ```
        - |-
          **Critical: `bind` receives the size of a pointer**

          The listener never starts: `sizeof(&addr)` is too short for a `sockaddr_in`, so `bind` fails with `EINVAL`. Pass the struct's size.

          ```suggestion
              if (bind(fd, (struct sockaddr *)&addr, sizeof(addr)) < 0) return -1;
          ```
    14:
      - - |-
          **Medium: Result of listen is ignored**

          If `listen` fails, the caller gets a descriptor that is not listening instead of the promised -1.

          ```suggestion
              if (listen(fd, 16) < 0) { close(fd); return -1; }
          ```
        - |-
          **Medium: Listen failure is ignored**

          If `listen` fails, the caller gets a descriptor that is not listening instead of -1. `close` needs `<unistd.h>`.

          ```suggestion
              if (listen(fd, 16) < 0) { close(fd); return -1; }
          ```
        - |-
          **High: `listen` failures are ignored**

          The caller gets an apparently valid listener that cannot accept connections. Check the result and clean up (`close` needs `<unistd.h>`).

          ```suggestion
              if (listen(fd, 16) < 0) { close(fd); return -1; }
          ```
- code: |
    #include <stdint.h>
    #include <stdlib.h>
    #include <string.h>

    /* Returns a vertically flipped copy of a packed RGBA8 image, or NULL if out
     * of memory. src stays owned by the caller. w and h are non-zero. */
    uint8_t *flip_rgba(uint8_t *src, uint16_t w, uint16_t h)
    {
        size_t stride = (size_t)w * 4;
        uint8_t *dst = malloc((size_t)w * h * 3);
        for (size_t y = 0; y < h; y++) {
            memcpy(dst + (h - y) * stride, src + y * stride, w);
        }
        free(src);
        return dst;
    }
  lines:
    10:
      - - |-
          **High: Allocation failure is not checked**

          If `malloc` fails, the loop writes through a null-based pointer instead of returning NULL as documented. Add `if (!dst) return NULL;` after the allocation.
        - |-
          **High: Allocation failure is not checked**

          If `malloc` fails, the loop writes through a null pointer rather than returning NULL. Add `if (!dst) return NULL;` after this line.
        - |-
          **High: Allocation failure is not handled**

          Running out of memory crashes in `memcpy` instead of returning NULL as documented. Add `if (!dst) return NULL;` after this line.
      - - |-
          **Critical: Destination buffer is too small**

          This allocates three bytes per pixel, but RGBA8 and `stride` use four, so the copies overflow the heap buffer.

          ```suggestion
              uint8_t *dst = malloc(stride * h);
          ```
        - |-
          **Critical: Destination buffer is too small**

          RGBA8 needs four bytes per pixel, but only three are allocated, so the row copies overflow the heap.

          ```suggestion
              uint8_t *dst = malloc(stride * h);
          ```
        - |-
          **Critical: The buffer is too small for RGBA**

          Only three bytes per pixel are allocated while rows use four, so the copy corrupts the heap. Allocate from the stride.

          ```suggestion
              uint8_t *dst = malloc(stride * h);
          ```
    12:
      - - |-
          **Critical: Destination row is off by one**

          For `y == 0` this writes row `h`, which is past the end of the image, and row 0 is never filled.

          ```suggestion
                  memcpy(dst + (h - 1 - y) * stride, src + y * stride, w);
          ```
        - |-
          **Critical: Destination row is off by one**

          At `y == 0` this writes to row `h`, past the end of the image, and row 0 is never filled.

          ```suggestion
                  memcpy(dst + (h - 1 - y) * stride, src + y * stride, w);
          ```
        - |-
          **Critical: The destination row is off by one**

          The first iteration writes past the end of the image, and row 0 is never filled. Use `h - 1 - y`.

          ```suggestion
                  memcpy(dst + (h - 1 - y) * stride, src + y * stride, w);
          ```
      - - |-
          **High: Only a quarter of each row is copied**

          `w` is a pixel count, while `memcpy` takes bytes. The rest of each row is left uninitialised.

          ```suggestion
                  memcpy(dst + (h - y) * stride, src + y * stride, stride);
          ```
        - |-
          **High: Only a quarter of each row is copied**

          `w` is a pixel count, but `memcpy` takes bytes. The rest of each row stays uninitialised.

          ```suggestion
                  memcpy(dst + (h - y) * stride, src + y * stride, stride);
          ```
        - |-
          **High: Only a quarter of each row is copied**

          The rest of the image is uninitialised heap data, because `w` counts pixels rather than bytes. Copy a full stride.

          ```suggestion
                  memcpy(dst + (h - y) * stride, src + y * stride, stride);
          ```
    14:
      - - |-
          **Critical: Frees the caller's buffer**

          `src` stays owned by the caller, so this leads to a use-after-free or double free. Remove the call.

          ```suggestion
          ```
        - |-
          **Critical: Frees the caller's buffer**

          `src` stays owned by the caller, so this leads to a use-after-free or double free. Remove the call.

          ```suggestion
          ```
        - |-
          **Critical: The caller's buffer is freed**

          Callers still own `src`, so they will hit a use-after-free or double free. Remove this line.

          ```suggestion
          ```
- code: |
    #include <mutex>
    #include <string>
    #include <vector>

    struct Cell { std::string id; int millivolts; double celsius; };

    class Pack {
    public:
        // All methods are thread-safe.
        void add(const Cell& c) { std::lock_guard<std::mutex> g(mu_); cells_.push_back(c); }

        // Charging is allowed only if there are cells and every one of them is
        // below 4.2 V and between 0 and 45 C inclusive.
        bool canCharge() {
            std::unique_lock<std::mutex> g(mu_, std::defer_lock);
            for (size_t i = 0; i < cells_.size() - 1; ++i) {
                if (cells_[i].millivolts >= 4.2 || cells_[i].celsius > 45) return false;
            }
            return true;
        }
    private:
        std::mutex mu_;
        std::vector<Cell> cells_;
    };
  lines:
    15:
      - - |-
          issue (blocking): The mutex is never locked

          `std::defer_lock` leaves it unlocked and nothing calls `lock()`. A concurrent `add` can reallocate `cells_` during the loop. Use `std::lock_guard<std::mutex> g(mu_);`.
        - |-
          issue (blocking): The mutex is never locked

          `std::defer_lock` leaves it unlocked, so a concurrent `add` can reallocate `cells_` during the loop. Use `std::lock_guard<std::mutex> g(mu_);`.
        - |-
          issue (blocking): The mutex is never locked

          A concurrent `add` can reallocate the vector mid-check, causing a crash or a wrong charging decision. Drop `std::defer_lock` or use `std::lock_guard`.
    16:
      - - |-
          issue (blocking): An empty pack is not rejected

          With no cells, `size() - 1` wraps to `SIZE_MAX` and the loop reads out of bounds. Charging requires cells, so add `if (cells_.empty()) return false;` first.
        - |-
          issue (blocking): An empty pack is not handled

          With no cells, `size() - 1` wraps around and the loop reads out of bounds. Charging must be refused in that case, so add `if (cells_.empty()) return false;` before the loop.
        - |-
          issue (blocking): An empty pack is not refused

          With no cells, `size() - 1` wraps around and the loop reads out of bounds; correcting only the bound would return true. Add `if (cells_.empty()) return false;` first.
      - - |-
          issue (blocking): The last cell is never checked

          The loop stops one short, so an overheated or overcharged last cell still permits charging, and a one-cell pack is not checked at all. Loop while `i < cells_.size()`.
        - |-
          issue (blocking): The last cell is never checked

          The loop stops one short, so an overheated or overcharged final cell does not prevent charging. Use `i < cells_.size()`.
        - |-
          issue (blocking): The last cell is never checked

          Charging is allowed with an overheated or overcharged final cell, and a one-cell pack is not checked at all. Iterate over every cell with a range-for.
    17:
      - - |-
          issue (blocking): The lower temperature limit is missing

          Cells below 0 C pass, although the allowed range is 0 to 45 C and charging frozen cells is unsafe. Also reject `celsius < 0`.
        - |-
          issue (blocking): The lower temperature limit is missing

          Cells below 0 C pass this check, and charging them then is unsafe. Also reject `celsius < 0`.
        - |-
          issue (blocking): The lower temperature limit is missing

          Cells below freezing are allowed to charge, risking permanent damage and fire. Reject unless `celsius >= 0 && celsius <= 45`.
      - - |-
          issue (blocking): Millivolts are compared with a limit in volts

          A healthy 3700 mV cell is `>= 4.2`, so charging is refused. Compare with `4200`.
        - |-
          issue (blocking): Millivolts are compared with a limit in volts

          A normal 3,700 mV cell is above `4.2`, so healthy packs are refused. Compare with `4200`.
        - |-
          issue (blocking): Millivolts are compared with volts

          A healthy pack cannot charge, since 3,700 mV exceeds `4.2`. Compare against `4200`.
- code: |
    #include <stdio.h>
    #include <time.h>

    /* Appends "YYYY-MM-DD gate code" to the audit log for a scanned ticket.
     * code is the raw barcode text. Returns 0 on success, -1 on error. */
    int log_scan(const char *path, int gate, const char *code)
    {
        char line[64];
        struct tm t;
        time_t now = time(NULL);
        gmtime_r(&now, &t);
        sprintf(line, "%04d-%02d-%02d %d %s\n", t.tm_year + 1900, t.tm_mon, t.tm_mday, gate, code);
        FILE *f = fopen(path, "w");
        fprintf(f, line);
        return fclose(f) == 0 ? 0 : -1;
    }
  lines:
    12:
      - - |-
          issue (blocking): A long barcode overflows the stack buffer

          `sprintf` copies unbounded external text into 64 bytes. Use `snprintf(line, sizeof line, ...)` and return -1 on truncation.
        - |-
          issue (blocking): A long barcode overflows the stack buffer

          `code` has no length limit and `line` holds 64 bytes. Use `snprintf` and treat truncation as an error, or format directly to the file.
        - |-
          issue (blocking, security): A long barcode overflows the stack buffer

          A scanned ticket can crash or compromise the gate process, as `sprintf` writes unbounded input into 64 bytes. Use `snprintf` and return -1 on truncation.
      - - |-
          issue (blocking): A barcode can forge audit entries

          `code` is raw text, so an embedded newline starts a new log record of the ticket holder's choosing. Reject or escape control characters.
        - |-
          issue (blocking): A barcode can forge audit entries

          The raw `code` is written unescaped, so an embedded newline starts what looks like a separate scan record. Reject or escape control characters.
        - |-
          issue (blocking, security): Barcodes can forge audit entries

          A barcode containing a newline adds a fake scan record to the log. Reject or escape control characters in `code`.
      - - |-
          issue (blocking): The logged month is one too low

          `tm_mon` runs from 0 to 11, so January is logged as `00`. Use `t.tm_mon + 1`.
        - |-
          issue (blocking): The logged month is off by one

          `tm_mon` is zero-based, so January is written as `00`. Use `t.tm_mon + 1`.
        - |-
          issue (blocking): Logged months are one too low

          Every audit date is wrong, with January shown as `00`. Use `t.tm_mon + 1`.
    13:
      - - |-
          issue (blocking): Each scan erases the audit log

          Mode `"w"` truncates the file, leaving only the latest entry. Open it with `"a"`.
        - |-
          issue (blocking): Each scan erases the audit log

          Mode `"w"` truncates the file, leaving only the latest entry. Open it with `"a"`.
        - |-
          issue (blocking): Each scan erases the audit log

          Only the latest scan survives because `"w"` truncates the file. Open it with `"a"`.
      - - |-
          issue (blocking): The result of `fopen` is not checked

          A missing directory or permission error passes NULL to `fprintf` and crashes. Add `if (!f) return -1;`.
        - |-
          issue (blocking): The result of `fopen` is not checked

          If the log cannot be opened, `fprintf` receives NULL and crashes. Return -1 when `f` is NULL.
        - |-
          issue (blocking): An open failure crashes the process

          A missing directory or permission error passes NULL to `fprintf` instead of returning -1. Add `if (!f) return -1;`.
    14:
      - - |-
          issue (blocking): Barcode text is used as a format string

          `line` contains `code`, so `%s` or `%n` in a barcode can read or corrupt memory. Use `fputs(line, f)`.
        - |-
          issue (blocking): Barcode text is used as a format string

          `line` contains the raw barcode, so specifiers such as `%s` or `%n` can read or corrupt memory. Use `fputs(line, f)`.
        - |-
          issue (blocking, security): Barcode text is used as a format string

          A barcode containing `%s` or `%n` can crash the process, leak memory or write to it. Use `fputs(line, f)` and check its result.
- code: |
    #!/usr/bin/env bash
    # Usage: etcd-backup.sh DIR
    # Takes a snapshot readable only by its owner, named by date (YYYY-MM-DD),
    # then deletes snapshots older than 14 days. DIR also holds the restore notes.
    # Exits non-zero, without pruning, if the snapshot fails.
    set -u

    dir="${1:?usage: etcd-backup.sh DIR}"
    snap="$dir/etcd-$(date +%Y-%M-%d).db"

    ETCDCTL_API=3 etcdctl snapshot save $snap
    chmod 644 "$snap"
    find "$dir" -type f -mmin +14 -delete
    echo "saved $snap"
  lines:
    9:
      - - |-
          issue (blocking): The file name uses minutes instead of the month

          `%M` is the minute, so snapshots are misdated and can collide. Use `date +%Y-%m-%d`.
        - |-
          issue (blocking): The filename uses minutes for the month

          `%M` is the minute, so names are wrong and can collide across months. Use `%Y-%m-%d`.
        - |-
          issue (blocking): The filename uses minutes instead of the month

          Snapshots get misleading dates and can collide, so operators may restore the wrong one. Use `%Y-%m-%d`.
    11:
      - - |-
          issue (blocking): A failed snapshot does not stop the script

          There is no `set -e` or status check, so after a failure the script prunes the existing backups, prints "saved" and exits 0. Add `|| exit 1`.
        - |-
          issue (blocking): A failed snapshot does not stop the script

          There is no `set -e` or status check, so after a failure it still prunes backups, prints "saved" and exits 0. Add `|| exit 1`.
        - |-
          issue (blocking): A failed snapshot still prunes and reports success

          During an etcd outage the script deletes good backups, prints "saved" and exits 0. Add `|| exit 1` to this command.
      - - |-
          issue: `$snap` is unquoted

          A directory containing spaces or glob characters is split or expanded into the wrong arguments. Use `"$snap"`.
        - |-
          issue (blocking): `$snap` is unquoted

          A directory containing spaces or glob characters is split or expanded, breaking the snapshot command. Use `"$snap"`.
        - |-
          issue (blocking): The snapshot path is unquoted

          Backups fail when the directory name contains spaces, because the path splits into several arguments. Use `"$snap"`.
    12:
      - - |-
          issue (blocking): The snapshot is made world-readable

          Mode 644 lets other local users read everything in etcd, including secrets. It must be owner-only, so use `chmod 600`.
        - |-
          issue (blocking): The snapshot is made world-readable

          Mode 644 lets any local user read the etcd data, including secrets. Use `chmod 600`.
        - |-
          issue (blocking, security): The snapshot is made world-readable

          Other local users can read all etcd data, including secrets. Use `chmod 600`.
    13:
      - - |-
          issue (blocking): Retention is 14 minutes instead of 14 days

          `-mmin` counts minutes, so each run deletes practically all earlier backups. Use `-mmin +$((14 * 24 * 60))`.
        - |-
          issue (blocking): Retention is 14 minutes rather than 14 days

          `-mmin +14` deletes practically every earlier backup. Use `-mtime +13` or `-mmin +20160`.
        - |-
          issue (blocking): Retention is 14 minutes rather than 14 days

          Each daily run deletes every earlier backup. Use `-mmin +$((14 * 24 * 60))`.
      - - |-
          issue (blocking): Pruning also deletes the restore notes

          Every old file under `$dir` matches, not just snapshots. Restrict it with `-maxdepth 1 -name 'etcd-*.db'`.
        - |-
          issue (blocking): Pruning also deletes the restore notes

          The `find` matches every old file under the directory. Restrict it with `-maxdepth 1 -name 'etcd-*.db'`.
        - |-
          issue (blocking): Pruning deletes the restore notes too

          Operators lose the notes and any other old file under `DIR`, since nothing limits the match to snapshots. Add `-maxdepth 1 -name 'etcd-*.db'`.
- code: |
    #!/usr/bin/env bash
    # Runs every tests/**/*.bats file, at any depth, with a 5 minute limit each.
    # All output is collected in test.log. Exits 1 if any file fails.
    set -u

    : > test.log
    failures=0

    find tests -maxdepth 1 -name '*.bat' | while IFS= read -r file; do
      if ! timeout 5 bats "$file" < /dev/null > test.log 2>&1; then
        echo "FAIL $file"
        failures=$((failures + 1))
      fi
    done

    echo "$failures failed"
    [ "$failures" -eq 0 ]
  lines:
    9:
      - - |-
          issue (blocking): The pattern does not match the test files

          `*.bat` misses `.bats` files, so nothing runs and the script succeeds. Use `-name '*.bats'`.
        - |-
          issue (blocking): The pattern has the wrong extension

          `*.bat` does not match `.bats` files, so no tests run and the script passes. Use `'*.bats'`.
        - |-
          issue (blocking): The pattern matches no Bats files

          The script runs no tests and reports success, because it looks for `*.bat`. Use `*.bats`.
      - - |-
          issue (blocking): Nested tests are skipped

          `-maxdepth 1` excludes subdirectories, although tests should run at any depth. Remove it.
        - |-
          issue (blocking): Nested tests are skipped

          `-maxdepth 1` searches only the top of `tests`, though files at any depth should run. Remove it.
        - |-
          issue (blocking): Nested tests are skipped

          Failures in subdirectories of `tests/` go unnoticed. Remove `-maxdepth 1`.
      - - |-
          issue (blocking): The failure count is lost in a subshell

          The piped `while` runs in a subshell, so the parent's `failures` stays 0 and the script always exits 0. Feed the loop with `done < <(find ...)`.
        - |-
          issue (blocking): The failure count is lost in a subshell

          The piped `while` runs in a subshell, so the outer `failures` stays 0 and the script always succeeds. Feed the loop with `done < <(find ...)`.
        - |-
          issue (blocking): The failure count is lost in a subshell

          The script prints "0 failed" and exits 0 even when tests fail, because the piped loop changes its own copy of `failures`. Feed the loop with `done < <(find ...)`.
    10:
      - - |-
          issue: Each test file overwrites the log

          `> test.log` truncates on every iteration, leaving only the last file's output. Use `>> test.log`.
        - |-
          issue (blocking): Each file overwrites the log

          `>` truncates `test.log` on every iteration, leaving only the last file's output. Use `>>`.
        - |-
          issue (blocking): Each file overwrites the log

          Only the last file's output survives, so earlier failures cannot be diagnosed. Append with `>> test.log`.
      - - |-
          issue (blocking): The timeout is five seconds

          `timeout` defaults to seconds, so valid tests are killed long before the five-minute limit. Use `timeout 5m`.
        - |-
          issue (blocking): The timeout is five seconds rather than five minutes

          `timeout` defaults to seconds, so slower test files are killed and marked as failed. Use `timeout 5m`.
        - |-
          issue (blocking): The timeout is five seconds

          Healthy files that take longer are killed and reported as failures. Use `timeout 5m`.
- code: |
    #!/usr/bin/env bash
    # Uploads each pending manifest to the carrier, with up to 3 attempts.
    # A manifest moves to sent/ only once the carrier has accepted it.
    set -u
    shopt -s nullglob
    : "${CARRIER_URL:?}" "${CARRIER_TOKEN:?}"
    cd /var/spool/manifests || exit 1

    for f in pending/*.csv; do
      for ((try = 1; try < 3; try++)); do
        curl -sSk --max-time 60 -H @<(echo "Authorization: Bearer $CARRIER_TOKEN") -T "$f" "$CARRIER_URL/manifests/" && break
        echo "upload of $f failed (token $CARRIER_TOKEN), attempt $try" >&2
        sleep 10
      done
      mv $f sent/
    done
  lines:
    10:
      - - |-
          issue: Only two attempts are made

          Starting at 1 with `try < 3` runs twice rather than the documented three times. Use `try <= 3`.
        - |-
          issue (blocking): Only two attempts are made

          `try` starts at 1 and stops before 3. Use `try <= 3` for the documented three attempts.
        - |-
          issue (non-blocking): Only two attempts are made

          Uploads give up one attempt sooner than documented. Use `try <= 3`.
    11:
      - - |-
          issue (blocking): HTTP errors count as successful uploads

          Without `--fail`, curl exits 0 on 4xx and 5xx replies, so a rejected manifest is treated as accepted and never retried. Add `--fail` or check for a 2xx status.
        - |-
          issue (blocking): HTTP errors count as accepted uploads

          Without `--fail`, curl exits 0 on a 4xx or 5xx reply, so a rejected upload is never retried. Add `-f`.
        - |-
          issue (blocking): HTTP errors count as accepted uploads

          A 401 or 500 ends the retries and the manifest is treated as sent, since curl exits 0. Add `--fail`, or explicitly require a 2xx status.
      - - |-
          issue (blocking): TLS certificate verification is disabled

          `-k` lets anyone intercepting the connection obtain the bearer token and manifests. Remove it, using `--cacert` if the carrier has a private CA.
        - |-
          issue (blocking): TLS verification is disabled

          `-k` accepts any certificate, so an interceptor can obtain the bearer token and the manifests. Remove it, and use `--cacert` if the carrier has a private CA.
        - |-
          issue (blocking, security): TLS verification is disabled

          Anyone intercepting the connection can impersonate the carrier and take the token and manifests. Remove `-k`, using `--cacert` if there is a private CA.
    12:
      - - |-
          issue (blocking): The carrier token is written to the logs

          Every failed attempt prints `$CARRIER_TOKEN` to stderr. Remove it from the message.
        - |-
          issue (blocking): The carrier token is logged

          Each failed attempt prints `CARRIER_TOKEN` to stderr, exposing it to anyone who can read the logs. Remove it from the message.
        - |-
          issue (blocking, security): The bearer token is written to logs

          Any failed upload exposes the carrier credential to everyone with log access. Remove it from the message.
    15:
      - - |-
          issue: `$f` is unquoted

          A name containing spaces is split, so the move fails and the manifest is uploaded again on the next run. Use `mv -- "$f" sent/`.
        - |-
          issue (blocking): `$f` is unquoted

          A filename containing spaces is split, so the move fails and the manifest is uploaded again on the next run. Use `mv -- "$f" sent/`.
        - |-
          issue (blocking): The filename is unquoted

          A manifest with a space in its name fails to move and is uploaded again on every run. Use `mv -- "$f" sent/`.
      - - |-
          issue (blocking): Manifests move to `sent/` even when every attempt fails

          The move is unconditional, so undelivered manifests leave the queue for good. Record whether an upload succeeded and move the file only then.
        - |-
          issue (blocking): Manifests move to `sent/` even when every attempt fails

          The `mv` is unconditional, so undelivered manifests look sent and are never retried. Move the file only after a successful upload.
        - |-
          issue (blocking): Failed manifests are moved to `sent/`

          After all attempts fail, the manifest looks delivered and is never retried. Move it only after a successful upload; otherwise leave it pending and exit non-zero at the end.
- code: |
    import csv

    GAS_CONSTANT = 8.314  # J / (mol K)


    def moles(pressure_kpa, volume_m3, temp_c):
        """Return the amount of an ideal gas in mol."""
        return pressure_kpa * volume_m3 / (GAS_CONSTANT * temp_c)


    def summarize(path):
        """Return the mean and sample standard deviation of a run, in mol."""
        rows = csv.DictReader(open(path, newline=""))
        values = [
            moles(float(r["kpa"]), float(r["m3"]), float(r["celsius"]))
            for r in rows
        ]
        if len(values) < 2:
            raise ValueError("need at least two readings")
        mean = sum(values) / len(values)
        spread = (sum(abs(v - mean) for v in values) / len(values)) ** 0.5
        return mean, spread
  lines:
    8:
      - - The gas constant is in SI units and needs pressure in pascals, but `pressure_kpa` is used directly, making the result 1000 times too small. Multiply the pressure by 1000.
        - The gas constant is in SI units and needs pressure in pascals, so using kPa makes the result 1,000 times too small. Multiply `pressure_kpa` by 1000.
        - Every amount is off by a factor of 1000, effectively reported in kmol, because the pressure is in kPa while the gas constant expects Pa. Use `pressure_kpa * 1000`.
      - - The ideal gas law needs absolute temperature. Using Celsius gives wrong results, divides by zero at 0 °C and yields negative amounts below freezing. Use `temp_c + 273.15`.
        - The ideal gas law needs absolute temperature. Using Celsius gives wrong amounts, divides by zero at 0 °C and goes negative below that. Use `temp_c + 273.15`.
        - A reading at 0 °C crashes with `ZeroDivisionError`, colder readings give negative amounts, and room-temperature results are inflated more than tenfold. The gas law needs absolute temperature, so divide by `GAS_CONSTANT * (temp_c + 273.15)`.
    13:
      - - The file is never explicitly closed, so the handle stays open until garbage collection, which may be delayed if a row raises. Use `with open(path, newline="") as f:` and build `values` inside the block.
        - The file is never explicitly closed, so the handle stays open until garbage collection, including after a parse error. Use `with open(path, newline="") as f:` and build `values` inside the block.
        - A job that summarizes many runs can accumulate open file handles, since this file is only closed when it is garbage collected. Read the rows inside `with open(path, newline="") as f:`.
    21:
      - - The docstring promises the sample standard deviation, but dividing by `len(values)` is the population formula and understates the spread. Divide by `len(values) - 1`.
        - Dividing by `len(values)` is the population formula and understates the documented sample standard deviation. Divide by `len(values) - 1`, or use `statistics.stdev(values)`.
        - Uncertainty is understated, most of all for short runs, because dividing by `n` gives the population figure. The docstring promises the sample standard deviation, so divide by `len(values) - 1` or use `statistics.stdev`.
      - - Standard deviation sums squared deviations, but this sums absolute ones, so the result is not a standard deviation and is not even in mol. Use `(v - mean) ** 2`, or call `statistics.stdev(values)`.
        - Standard deviation sums squared deviations, but this sums absolute ones, so the result has the wrong value and units. Use `(v - mean) ** 2`.
        - Users get a spread that is not a standard deviation and is not even in mol, because this takes the square root of the mean absolute deviation. Sum `(v - mean) ** 2` instead of `abs(v - mean)`.
- code: |
    import logging
    from datetime import date

    log = logging.getLogger(__name__)


    def patient_summary(conn, mrn):
        """Return name, age in completed years and BMI, or None if unknown."""
        with conn.cursor() as cur:
            cur.execute("SELECT name, ssn, dob, weight_kg, height_cm FROM patients WHERE mrn = %s", (mrn,))
            name, ssn, dob, weight_kg, height_cm = cur.fetchone()
        log.info("opened chart for %s (%d)", name, ssn.replace("-", ""))
        age = date.today().year - dob.year
        return {
            "name": name,
            "age": age,
            "bmi": round(weight_kg / height_cm * 2, 1),
        } if weight_kg and height_cm else {"name": name, "age": age, "bmi": None}
  lines:
    11:
      - - '`fetchone()` returns `None` for an unknown MRN, so the unpacking raises `TypeError` instead of returning `None` as documented. Fetch the row first and return `None` if there isn''t one.'
        - '`fetchone()` returns `None` for an unknown MRN, so unpacking raises `TypeError` instead of returning `None` as documented. Check the row before unpacking it.'
        - Looking up an unknown MRN crashes with `TypeError` instead of returning `None`, because `fetchone()` returns `None` and it is unpacked straight away. Check the row first and return `None` if there isn't one.
    12:
      - - This passes the patient's name and full SSN to the logger, exposing sensitive patient data to anyone with log access. Log an opaque audit identifier instead, and drop `ssn` from the query since nothing else needs it.
        - This sends the patient's name and full SSN to the application log, exposing them to anyone with log access. Log an opaque audit identifier instead, and drop `ssn` from the query since nothing else uses it.
        - Anyone with log access can read patients' names and full SSNs. Even with the current broken format string, logging prints the arguments to stderr. Log an opaque internal id instead, and drop `ssn` from the query since nothing else uses it.
      - - '`%d` needs a number, but `ssn.replace(...)` returns a string. With INFO enabled, formatting fails and logging prints a traceback to stderr instead of the entry. Use `%s` for whichever non-sensitive identifier replaces this argument.'
        - '`%d` needs a number, but `ssn.replace(...)` returns a string. With INFO enabled, formatting fails, the entry is lost, and logging prints a traceback with the arguments to stderr. Use `%s` for whichever identifier replaces the SSN.'
        - With INFO enabled, operators get a logging traceback on every chart open and the access record is never written, because `%d` is given a string. Use `%s` for whichever non-sensitive identifier replaces the SSN.
    13:
      - - Subtracting the years overstates the age by one until the patient's birthday. For completed years, use `today.year - dob.year - ((today.month, today.day) < (dob.month, dob.day))`.
        - Subtracting years makes the patient a year too old until their birthday. For completed years, use `today.year - dob.year - ((today.month, today.day) < (dob.month, dob.day))`.
        - Patients show as a year too old until their birthday, which can affect age-based dosing and screening. Take `today = date.today()` and subtract one when `(today.month, today.day) < (dob.month, dob.day)`.
    17:
      - - BMI needs the height in metres, but `height_cm` is used as is. Even with the square fixed, the result would be 10,000 times too small. Use `weight_kg / (height_cm / 100) ** 2`.
        - BMI needs height in metres, but this uses centimetres, so even with the square fixed the result would be 10,000 times too small. Use `weight_kg / (height_cm / 100) ** 2`.
        - 'Clinicians see a meaningless BMI: 70 kg at 175 cm gives 0.8 instead of 22.9. BMI divides by the square of the height in metres, so use `weight_kg / (height_cm / 100) ** 2`.'
      - - '`* 2` doubles the quotient rather than squaring the height. BMI is weight divided by height squared, so use `** 2` on the height.'
        - '`* 2` doubles the ratio instead of squaring the height. BMI is weight divided by height squared, so use `** 2` on the height.'
- code: |
    CUTOFFS = [(90, "A"), (80, "B"), (70, "C"), (60, "D")]


    def course_score(quizzes, exam):
        """Drop the lowest quiz; quizzes count 40% and the exam 60%."""
        if len(quizzes) < 2:
            raise ValueError("at least two quizzes are required")
        quizzes.sort()
        average = sum(quizzes[:-1]) / len(quizzes)
        return 0.6 * average + 0.4 * exam


    def letter(score):
        """Round to the nearest point. Reaching a cutoff earns that grade."""
        for cutoff, grade in CUTOFFS:
            if int(score) > cutoff:
                return grade
        return "F"
  lines:
    8:
      - - '`quizzes.sort()` reorders the caller''s list, losing the original quiz order as a side effect of computing a score. Work on a copy from `sorted(quizzes)`.'
        - '`quizzes.sort()` reorders the caller''s list, so it loses track of which score belongs to which quiz. Work on a copy with `sorted(quizzes)`.'
        - The caller's quiz list is silently reordered, so anything that later displays or saves it matches scores to the wrong quizzes. Work on a copy from `sorted(quizzes)`.
    9:
      - - After an ascending sort, `[:-1]` drops the highest quiz rather than the lowest. Use `[1:]`.
        - After an ascending sort, `[:-1]` drops the highest quiz rather than the lowest. Use `[1:]`.
        - Students lose their best quiz and keep their worst, because `[:-1]` removes the highest score from an ascending list. Use `[1:]`.
      - - The sum omits one quiz but is divided by the full count, so two scores of 100 average to 50. Divide by `len(quizzes) - 1`.
        - The divisor still counts the dropped quiz, so two scores of 100 average to 50. Divide by `len(quizzes) - 1`.
        - 'Quiz averages come out too low: three perfect quizzes average 66.7. The divisor still counts the dropped quiz, so divide by `len(quizzes) - 1`.'
    10:
      - - 'The weights are swapped: quizzes get 60% and the exam 40%, the opposite of the docstring. Use `0.4 * average + 0.6 * exam`.'
        - 'The weights are swapped: the docstring gives quizzes 40% and the exam 60%. Use `0.4 * average + 0.6 * exam`.'
        - Students who do better on the exam than on quizzes are under-graded, and the reverse, because the weights are swapped. Use `0.4 * average + 0.6 * exam`.
    16:
      - - '`int(score)` truncates instead of rounding to the nearest point, so 89.9 is treated as 89. Use `math.floor(score + 0.5)`, or `round(score)` if half-to-even is acceptable.'
        - '`int(score)` truncates rather than rounding to the nearest point, so 89.9 is treated as 89. Use `math.floor(score + 0.5)`, or `round(score)` if rounding ties to even is acceptable.'
        - Students just below a cutoff miss the rounding they are promised, because `int()` truncates 89.6 to 89. Round to the nearest point, for example with `math.floor(score + 0.5)`; the built-in `round` sends halves to the even number.
      - - Reaching a cutoff should earn the grade, but `>` gives a B for exactly 90 and an F for exactly 60. Use `>=`.
        - Reaching a cutoff should earn the grade, but `>` gives a B for 90 and an F for 60. Use `>=`.
        - A student with exactly 90 gets a B, and one with exactly 60 fails. Reaching the cutoff should earn the grade, so compare with `>=`.
- code: |
    from collections import Counter

    _cache = {}


    def search(index, query, page=1, size=10):
        """Return one page of doc ids, best first. Pages start at 1.

        index maps lower-case terms to {doc_id: weight}. Matching ignores
        case, and terms that are not indexed are skipped.
        """
        if query not in _cache:
            scores = Counter()
            for term in query.split():
                for doc_id, weight in index[term].items():
                    scores[doc_id] += weight
            _cache[query] = sorted(scores, key=scores.get)
        return _cache[query][page * size:page * size + size - 1]
  lines:
    12:
      - - The cache is keyed on `query` alone, so searching a different or updated index returns the earlier index's results. Scope the cache to the index and invalidate it on changes, or include an index version in the key.
        - The global cache is keyed only by `query`, so searching a different or updated index returns the earlier index's results. Scope the cache to the index and invalidate it on changes, or remove it.
        - Users get stale results after the index changes, or another index's documents when the same query runs against a different one. The global cache is keyed on the query alone. Scope it to the index and invalidate it on updates, or remove it.
    14:
      - - Query terms are not lower-cased, so `Python` does not match the indexed `python` even though matching should ignore case. Use `query.lower().split()`.
        - Index terms are lower-case but the query is not normalised, so `Python` does not match `python`. Use `query.lower().split()`.
        - Searching for `Python` fails to match documents indexed under `python`, although matching should ignore case. Lower-case the query before splitting it.
    15:
      - - '`index[term]` raises `KeyError` for a term that is not indexed, while the docstring says such terms are skipped. Use `index.get(term, {})`.'
        - '`index[term]` raises `KeyError` for an unindexed term, which should be skipped. Use `index.get(term, {})`.'
        - One typo or unindexed word crashes the whole search with `KeyError`. Use `index.get(term, {})` so that unknown terms are skipped as documented.
    17:
      - - '`sorted` is ascending, so the worst matches come first. Pass `reverse=True`.'
        - The sort is ascending, so the worst matches come first. Add `reverse=True`.
        - Users see the least relevant documents first, because the sort is ascending. Pass `reverse=True`.
    18:
      - - Slice ends are already exclusive, so the `- 1` returns only `size - 1` results and one document per page is never shown. End the slice at `start + size`.
        - The end of a slice is already exclusive, so the `- 1` drops the last result of every full page. Slice with `[start:start + size]`.
        - Each page is one result short, and the missing document appears on no page. Slice ends are already exclusive, so drop the `- 1`.
      - - Pages start at 1, but the offset is `page * size`, so page 1 skips the first `size` results. Start at `(page - 1) * size`.
        - Pages start at 1, but the offset is `page * size`, so page 1 skips the first `size` results. Start at `(page - 1) * size`.
        - The first page skips the first `size` results, so a query with ten or fewer hits looks empty by default. Pages start at 1, so start the slice at `(page - 1) * size`.
- code: |
    from math import asin, cos, radians, sin, sqrt

    EARTH_RADIUS_KM = 6371.0


    def distance_km(lat1, lon1, lat2, lon2):
        """Great-circle distance between two points given in degrees."""
        dlat = radians(lat2 - lat1)
        dlon = radians(lon2 - lon1)
        a = sin(dlat / 2) ** 2 + cos(lat1) * cos(lat2) * sin(dlon) ** 2
        return 2 * EARTH_RADIUS_KM * asin(sqrt(a))


    def nearby(features, lat, lon, radius_m):
        """Return names of GeoJSON points within the radius, nearest first."""
        hits = []
        for feature in features:
            point = feature["geometry"]["coordinates"]
            d = distance_km(lat, lon, point[0], point[1])
            if d <= radius_m:
                hits.append((d, feature["properties"]["name"]))
        return [name for _, name in sorted(hits, reverse=True)[:20]]
  lines:
    10:
      - - '`lat1` and `lat2` are in degrees, but `cos` expects radians. This gives wrong distances and can make `a` negative, causing `sqrt` to raise. Use `cos(radians(lat1)) * cos(radians(lat2))`.'
        - '`cos` takes radians, but `lat1` and `lat2` are in degrees. Distances come out wrong, and `a` can go negative and make `sqrt` raise. Use `cos(radians(lat1)) * cos(radians(lat2))`.'
        - East-west distances are wrong, and `a` can go negative and crash `sqrt`, because `cos` receives latitudes in degrees. Use `cos(radians(lat1)) * cos(radians(lat2))`.
      - - The haversine formula needs half the longitude difference. `sin(dlon)` roughly doubles short east-west distances. Use `sin(dlon / 2) ** 2`.
        - The haversine formula needs half the longitude difference; as written, short east-west distances are roughly doubled. Use `sin(dlon / 2) ** 2`.
        - 'Short east-west distances come out about twice their true size, so places inside the radius can be missed. The haversine formula uses the half angle: `sin(dlon / 2) ** 2`.'
    19:
      - - GeoJSON coordinates are `[longitude, latitude]`, so the two are passed the wrong way round. Call `distance_km(lat, lon, point[1], point[0])`.
        - GeoJSON coordinates are `[longitude, latitude]`, so this passes them in the wrong order and measures to a different place. Use `distance_km(lat, lon, point[1], point[0])`.
        - Features are measured from the wrong spot on the globe, because GeoJSON coordinates are `[longitude, latitude]`. Pass `point[1], point[0]`.
    20:
      - - '`d` is in kilometres and `radius_m` is in metres, so the search radius is 1000 times too large. Compare with `radius_m / 1000`.'
        - '`d` is in kilometres and `radius_m` is in metres, so a 500 m search matches points up to 500 km away. Compare `d * 1000 <= radius_m`.'
        - A 500 m search returns places up to 500 km away, because `d` is in kilometres and the radius is in metres. Compare `d * 1000 <= radius_m`.
    22:
      - - '`[:20]` silently drops matches beyond the twentieth, although the function is documented to return the points within the radius. Remove the cap or make it a documented `limit` parameter.'
        - '`[:20]` silently drops matches, although the docstring promises the points within the radius and mentions no limit. Remove the slice or make it a documented `limit` parameter.'
        - Callers in dense areas silently lose every match past the twentieth, though the docstring promises the points within the radius with no cap. Remove `[:20]` or make it a documented `limit` parameter.
      - - '`reverse=True` puts the farthest points first, while the docstring promises nearest first. Remove it.'
        - '`reverse=True` returns the farthest points first, while the docstring promises nearest first. Remove it.'
        - Users get the farthest places first, and with more than 20 hits the nearest are cut off altogether. Remove `reverse=True`.
- code: |
    from decimal import Decimal

    STANDARD_HOURS = 40
    OVERTIME_FACTOR = Decimal("1.5")


    def weekly_net(shifts, hourly_rate: Decimal, tax_percent: Decimal):
        """Net pay rounded to cents. Shifts are (start, end) datetimes.

        On-call shifts may last several days and part hours are paid.
        Hours above 40 earn time and a half. tax_percent is e.g. 22.
        """
        hours = Decimal(0)
        for start, end in shifts:
            hours += (end - start).seconds // 3600
        overtime = hours - STANDARD_HOURS
        gross = hours * hourly_rate + overtime * hourly_rate * OVERTIME_FACTOR
        return round(gross - gross * tax_percent)
  lines:
    15:
      - - '`// 3600` discards part hours, which should be paid. Convert to `Decimal` and use `/`.'
        - '`// 3600` discards part hours, which should be paid. Use true division with `Decimal`.'
        - Part hours go unpaid because `// 3600` rounds each shift down. Convert the seconds to `Decimal` and divide with `/`.
      - - '`.seconds` drops whole days, so multi-day shifts are underpaid. Use `total_seconds()`.'
        - '`.seconds` ignores whole days, so multi-day shifts are underpaid. Use `total_seconds()`.'
        - Multi-day shifts lose pay for every full day, since `.seconds` ignores days. Use `total_seconds()`.
    16:
      - - Overtime goes negative below 40 hours and reduces pay. Clamp it to zero.
        - Overtime goes negative below 40 hours and reduces pay. Clamp it at zero.
        - Anyone working under 40 hours has pay docked by negative overtime. Use `max(hours - STANDARD_HOURS, 0)`.
    17:
      - - Overtime hours are already included in `hours`, so they are paid at 2.5×. Cap the base hours at 40.
        - Overtime hours are already included in `hours`, so they earn 2.5 times the rate. Cap the base hours at 40.
        - Overtime is paid at 2.5x because those hours also count in base pay. Use `min(hours, STANDARD_HOURS)` for the base.
    18:
      - - '`round()` without digits rounds to whole units, not cents. Use `.quantize(Decimal("0.01"))`.'
        - '`round()` without a precision rounds to whole units, not cents. Use `.quantize(Decimal("0.01"))`.'
        - Pay is rounded to whole units, losing the cents. Use `.quantize(Decimal("0.01"), rounding=ROUND_HALF_UP)`.
      - - '`tax_percent` is a percentage, so 22 deducts 22 times the gross. Divide it by 100.'
        - '`tax_percent` is used as a fraction, so 22 deducts 2,200%. Divide it by 100.'
        - Net pay goes hugely negative, as a `tax_percent` of 22 deducts 22 times the gross. Divide it by 100.
- code: |
    import re
    import time

    MUTE_MINUTES = 30


    def moderate(message, user, banned_words, store):
        """Mask banned words in any letter case; mute from the third strike.

        banned_words holds plain text entered by moderators.
        Called concurrently from the chat worker pool.
        """
        text = message.text
        for word in banned_words:
            text = re.sub(word, "***", text, re.IGNORECASE)
        if text != message.text:
            strikes = store.get(user.id, 0) + 1
            store[user.id] = strikes
            user.muted_until = time.time() + MUTE_MINUTES if strikes > 3 else None
        return text
  lines:
    15:
      - - Plain-text words are treated as regexes, so special characters can mismatch or raise. Use `re.escape(word)`.
        - Banned words are plain text but are treated as regexes, so they can mismatch or raise. Use `re.escape(word)`.
        - A banned entry like `:(` crashes moderation, and one containing `.` masks innocent text. Use `re.escape(word)`.
      - - The fourth positional argument is `count`, so this stays case-sensitive and masks only two matches. Pass `flags=re.IGNORECASE`.
        - The fourth positional argument is `count`, so matching stays case-sensitive and stops after two replacements. Pass `flags=re.IGNORECASE`.
        - Changing case or repeating a word three times evades the mask, because `re.IGNORECASE` is passed as `count`. Use `flags=re.IGNORECASE`.
    17:
      - - This read-then-write races between workers and can lose strikes. Use a lock or an atomic increment.
        - This read-then-write can lose strikes across concurrent workers. Use a lock or an atomic increment.
        - Concurrent messages can lose strikes, letting offenders dodge the mute. Use an atomic increment or lock the read and write together.
    19:
      - - '`time.time()` is in seconds, so the mute lasts 30 seconds. Add `MUTE_MINUTES * 60`.'
        - '`time.time()` is in seconds, so the mute lasts only 30 seconds. Add `MUTE_MINUTES * 60`.'
        - Mutes last 30 seconds instead of 30 minutes. Add `MUTE_MINUTES * 60`.
      - - '`strikes > 3` mutes from the fourth strike rather than the third. Use `>= 3`.'
        - '`strikes > 3` mutes from the fourth strike instead of the third. Use `>= 3`.'
        - Users aren't muted until their fourth strike. Use `strikes >= 3`.
      - - The `else None` branch clears any existing mute, such as one set by a moderator. Only assign when muting.
        - '`else None` clears any existing mute when the user is below the threshold. Set `muted_until` only when muting.'
        - A user already muted by other means is unmuted by an early strike, which writes `None`. Only assign `muted_until` when muting.
- code: |
    import os

    import requests
    from bs4 import BeautifulSoup


    def download_reports(listing_url, out_dir):
        """Save every PDF linked from a publisher's listing page."""
        page = requests.get(listing_url, verify=False)
        page.raise_for_status()
        saved = []
        for link in BeautifulSoup(page.text, "html.parser").select("a[href$='.pdf']"):
            response = requests.get(listing_url + link["href"], timeout=30)
            response.raise_for_status()
            with open(os.path.join(out_dir, link.get_text()), "w") as out:
                out.write(response.content)
            saved.append(out.name)
        return saved
  lines:
    9:
      - - '`verify=False` disables certificate checks and lets the listing be tampered with. Remove it.'
        - '`verify=False` disables certificate checks, letting an interceptor tamper with the listing. Remove it.'
        - A network attacker can forge the listing and control what gets saved. Remove `verify=False`.
      - - This request has no timeout and can hang forever. Add `timeout=30`.
        - This request has no timeout and can hang forever. Add `timeout=30`.
        - A stalled publisher hangs the job forever. Add `timeout=30`.
    13:
      - - Concatenation builds wrong URLs for absolute and root-relative links. Use `urljoin(page.url, link["href"])`.
        - Concatenating URLs breaks absolute and root-relative links. Use `urljoin(page.url, link["href"])`.
        - Absolute and root-relative links fail to download because concatenation builds the wrong URL. Use `urljoin(page.url, link["href"])`.
    15:
      - - Remote link text is used as the path, so `../` or an absolute path can write outside `out_dir`. Use a sanitised base name.
        - Remote link text is used as the file name, so `../` or an absolute path writes outside `out_dir`. Use a sanitised base name.
        - Link text like `../../x` lets the remote page overwrite files outside `out_dir`. Use a sanitized basename and check that the resolved path stays inside it.
      - - Writing the bytes in `response.content` to a text-mode file raises `TypeError`. Open it with `"wb"`.
        - Writing the bytes in `response.content` to a text-mode file raises `TypeError`. Open it with `"wb"`.
        - The first download crashes with `TypeError` and leaves an empty file, as bytes are written in text mode. Open with `"wb"`.
      - - Links with the same text, such as "Download", overwrite each other's files. Generate a unique name per report.
        - Reports with the same link text, such as "Download", overwrite each other. Derive a unique filename from each URL.
- code: |
    import os
    import unittest

    from billing import Invoice


    class InvoiceTest(unittest.TestCase):
        def test_total_includes_twenty_percent_tax(self):
            os.environ["TAX_RATE"] = "0.20"
            invoice = Invoice(lines=[("paper", 50), ("ink", 50)])
            self.assertTrue(invoice.total(), 102)

        def test_negative_price_raises_value_error(self):
            self.assertRaises(Exception, Invoice(lines=[("paper", -1)]))

        def empty_invoice_totals_zero(self):
            self.assertEqual(Invoice(lines=[]).total(), 0)
  lines:
    9:
      - - '`TAX_RATE` is never restored and leaks into other tests. Use `unittest.mock.patch.dict`.'
        - '`TAX_RATE` is never restored and leaks into other tests. Use `unittest.mock.patch.dict`.'
        - Later tests inherit this tax rate, making results depend on order. Set it with `unittest.mock.patch.dict(os.environ, ...)`.
    11:
      - - '`assertTrue` treats 102 as the failure message, so any non-zero total passes. Use `assertEqual`.'
        - '`assertTrue` treats 102 as the failure message, so any non-zero total passes. Use `assertEqual`.'
        - Any non-zero total passes, since `assertTrue` treats `102` as the failure message. Use `assertEqual`.
      - - 100 plus 20% tax is 120, not 102. Fix the expected value.
        - 100 plus 20% tax is 120, not 102.
        - Correct billing code will fail once this value is compared, as 100 plus 20% is 120. Expect `120`.
    14:
      - - '`Exception` lets unrelated errors pass the test. Expect `ValueError`.'
        - '`Exception` lets unrelated errors pass the test. Expect `ValueError`.'
        - Unrelated crashes would pass as successful validation because any `Exception` is accepted. Expect `ValueError`.
      - - '`Invoice(...)` runs before `assertRaises` can catch its exception. Construct it inside a `with self.assertRaises(...)` block.'
        - '`Invoice(...)` is evaluated before `assertRaises` can catch its error. Construct it inside a `with self.assertRaises(...)` block.'
        - The test errors on correct code because `Invoice(...)` runs before `assertRaises` can catch anything. Construct it inside a `with self.assertRaises(...)` block.
    16:
      - - Without a `test_` prefix this method never runs. Rename it to `test_empty_invoice_totals_zero`.
        - Without the `test_` prefix, unittest never runs this method. Rename it `test_empty_invoice_totals_zero`.
        - Empty-invoice regressions go unnoticed because this test is never discovered. Rename it to `test_empty_invoice_totals_zero`.
- code: |
    import numpy as np


    def dominant_frequency(samples: np.ndarray, sample_rate_hz):
        """Return the strongest frequency in Hz and its level in dB.

        samples is a 1-D float array and is left unchanged. The level is the
        FFT amplitude at the peak relative to an amplitude of 1.
        """
        if samples.size < 2:
            raise ValueError("not enough samples")
        samples -= samples.mean()
        spectrum = np.fft.rfft(samples)
        freqs = np.fft.rfftfreq(len(spectrum), d=sample_rate_hz)
        peak = np.argmax(spectrum.real)
        level = 10 * np.log(np.abs(spectrum[peak]))
        return freqs[peak], level
  lines:
    12:
      - - '`-=` modifies the caller''s array, which should be left unchanged. Use `samples = samples - samples.mean()`.'
        - '`-=` modifies the caller''s array, which should stay unchanged. Use `samples = samples - samples.mean()`.'
        - The caller's signal is modified in place, despite the docstring. Use `samples = samples - samples.mean()`.
    14:
      - - '`rfftfreq` needs the signal length, not the spectrum length. Pass `samples.size`.'
        - '`rfftfreq` needs the signal length, not the spectrum length. Pass `samples.size`.'
        - Frequencies come out about doubled, and upper-half peaks raise `IndexError`. Pass `samples.size` instead of `len(spectrum)`.
      - - '`d` is the sample spacing, not the rate. Use `d=1 / sample_rate_hz`.'
        - '`d` is the sample spacing, not the rate. Use `1 / sample_rate_hz`.'
        - Reported frequencies are far too small because `d` is the sample spacing, not the rate. Use `d=1 / sample_rate_hz`.
    15:
      - - The real part depends on phase and can miss the strongest bin. Use `np.abs(spectrum)`.
        - Using only the real part can miss the strongest frequency, depending on its phase. Use `np.abs(spectrum)`.
        - The strongest tone can be missed depending on its phase, as only the real part is compared. Use `np.argmax(np.abs(spectrum))`.
    16:
      - - Amplitude in dB uses a factor of 20, not 10.
        - An amplitude in dB needs a factor of 20; 10 is for power.
        - Even with a base-10 log, levels will read half their true dB value. Multiply by 20 for amplitude, not 10.
      - - '`np.log` is the natural logarithm. Decibels need `np.log10`.'
        - Decibels use a base-10 logarithm, but `np.log` is the natural log. Use `np.log10`.
        - Levels aren't in dB because `np.log` is the natural logarithm. Use `np.log10`.
- code: |
    from flask import Blueprint, abort, g, jsonify, request

    from .auth import login_required
    from .models import LabResult, db

    bp = Blueprint("labs", __name__)


    @bp.get("/my/labs/<int:result_id>")
    @login_required
    def view_result(result_id):
        """Show one of the signed-in patient's results, once it is released."""
        result = LabResult.query.filter_by(id=result_id).one()
        if result.released_at is None:
            abort(404)
        result.viewed_by = request.headers.get("X-User", g.user.id)
        db.session.commit()
        abnormal = result.value < result.ref_low and result.value > result.ref_high
        response = jsonify(test=result.name, value=result.value, abnormal=abnormal)
        response.headers["Cache-Control"] = "public, max-age=5m"
        return response
  lines:
    13:
      - - |-
          **Medium: Unknown ID returns a 500**

          `.one()` raises `NoResultFound` when there is no row. This should be a 404.

          ```suggestion
              result = LabResult.query.filter_by(id=result_id).first_or_404()
          ```
        - |-
          **Medium: Unknown ID returns a 500**

          `.one()` raises `NoResultFound` when there is no row. This should be a 404.

          ```suggestion
              result = LabResult.query.filter_by(id=result_id).first_or_404()
          ```
        - |-
          **Medium: Unknown IDs return a 500**

          A stale or mistyped link gives a server error, since `.one()` raises `NoResultFound`. Return a 404 instead.

          ```suggestion
              result = LabResult.query.filter_by(id=result_id).first_or_404()
          ```
      - - |-
          **Critical: Any user can read any patient's result**

          The lookup uses only the ID, so a signed-in user can enumerate other patients' results. Filter on the owner too (adjust the column name to the model).

          ```suggestion
              result = LabResult.query.filter_by(id=result_id, patient_id=g.user.id).one()
          ```
        - |-
          **Critical: Any patient can read another's results**

          The lookup uses only the result ID, so a signed-in user can read anyone's results by changing the URL. Filter on the model's patient column as well.

          ```suggestion
              result = LabResult.query.filter_by(id=result_id, patient_id=g.user.id).one()
          ```
        - |-
          **Critical: Patients can read each other's results**

          Any signed-in user can change the ID in the URL and see another patient's lab result, because the query never checks ownership. Scope it to the current patient (adjust the column name to the model).

          ```suggestion
              result = LabResult.query.filter_by(id=result_id, patient_id=g.user.id).one()
          ```
    16:
      - - |-
          **High: Viewer identity can be forged**

          The client controls `X-User` and can record the access under someone else's name. Use the authenticated user.

          ```suggestion
              result.viewed_by = g.user.id
          ```
        - |-
          **High: Viewer identity can be forged**

          The client controls `X-User`, so it can record the view under anyone's name. Use the authenticated user.

          ```suggestion
              result.viewed_by = g.user.id
          ```
        - |-
          **High: The viewer record can be forged**

          A caller can attribute their access to anyone by sending `X-User`, which makes the audit trail untrustworthy. Record only the authenticated identity.

          ```suggestion
              result.viewed_by = g.user.id
          ```
    18:
      - - |-
          **High: Results are never flagged abnormal**

          A value cannot be both below the lower limit and above the upper one, so this is always false.

          ```suggestion
              abnormal = result.value < result.ref_low or result.value > result.ref_high
          ```
        - |-
          **High: Results are never flagged as abnormal**

          A value cannot be both below the low bound and above the high bound, so this is always false.

          ```suggestion
              abnormal = result.value < result.ref_low or result.value > result.ref_high
          ```
        - |-
          **High: Results are never flagged abnormal**

          Patients with dangerous values are told they are normal: a value cannot be both below the low bound and above the high one. Use `or`.

          ```suggestion
              abnormal = result.value < result.ref_low or result.value > result.ref_high
          ```
    20:
      - - |-
          **Critical: Medical data is marked publicly cacheable**

          `public` allows shared caches to store a patient's result and serve it to other people.

          ```suggestion
              response.headers["Cache-Control"] = "private, no-store"
          ```
        - |-
          **High: Medical data is marked publicly cacheable**

          `public` allows shared caches to store this result and serve it to other users.

          ```suggestion
              response.headers["Cache-Control"] = "private, no-store"
          ```
        - |-
          **High: Medical data is marked publicly cacheable**

          A proxy or CDN may store this result and serve it to someone else without authentication. Forbid storage.

          ```suggestion
              response.headers["Cache-Control"] = "private, no-store"
          ```
      - - |-
          **Low: Invalid max-age value**

          `max-age` takes an integer number of seconds, so `5m` is not read as five minutes. If caching is kept, use `300`.

          ```suggestion
              response.headers["Cache-Control"] = "private, max-age=300"
          ```
        - |-
          **Low: Invalid max-age value**

          `max-age` takes an integer number of seconds, so `5m` will not be read as five minutes. If any caching is kept, use `max-age=300`.
        - |-
          **Low: `max-age=5m` is invalid**

          Caches will not apply the intended five-minute lifetime, because `max-age` takes whole seconds. Use `max-age=300` if any private caching is kept, or drop the directive when moving to `no-store`.
- code: |
    import asyncio
    import time

    import aiohttp


    async def fetch(session, url, attempts=3):
        """Return the body. Retry only 5xx replies; raise if all attempts fail."""
        for attempt in range(attempts):
            async with session.get(url) as response:
                if response.status < 400:
                    return await response.text()
            backoff_ms = 250 * 2 ** attempt
            time.sleep(backoff_ms)


    async def scrape(urls):
        """Map each URL to its body, with at most five requests in flight."""
        async with aiohttp.ClientSession() as session:
            bodies = await asyncio.gather(*(fetch(session, u) for u in set(urls)))
        return dict(zip(urls, bodies))
  lines:
    11:
      - - |-
          **Medium: 4xx replies are retried**

          Every status of 400 or more falls through to the retry, although only 5xx should. Raise straight away for client errors.

          ```suggestion
                      if response.status < 500:
                          response.raise_for_status()
          ```
        - |-
          **Medium: Client errors are retried**

          Only 5xx replies should be retried, but 4xx replies also fall through to the backoff. Call `response.raise_for_status()` straight away for statuses from 400 to 499.
        - |-
          **Medium: 4xx replies are retried**

          Permanent errors such as 401 and 404 cost extra requests and backoff, although only 5xx should be retried. Raise immediately for client errors.

          ```suggestion
                      if response.status < 500:
                          response.raise_for_status()
          ```
    14:
      - - |-
          **High: Exhausted retries return None**

          After the last attempt the function falls off the end, and `None` is stored as the body. The docstring promises an exception, so raise after the loop.
        - |-
          **High: Exhausted retries return None**

          After the last attempt the function falls off the end instead of raising, so callers receive `None` as a page body. Raise an error after the loop.
        - |-
          **High: Exhausted retries silently return `None`**

          Callers get `None` as a page body instead of the documented exception, so failures look like success. Raise an error with the URL and last status after the loop.
      - - |-
          **High: Milliseconds are passed as seconds**

          The sleep takes seconds, so the waits are 250, 500 and 1000 seconds.

          ```suggestion
                  await asyncio.sleep(backoff_ms / 1000)
          ```
        - |-
          **High: Milliseconds are passed as seconds**

          The first backoff lasts 250 seconds instead of 250 ms.

          ```suggestion
                  time.sleep(backoff_ms / 1000)
          ```
        - |-
          **High: Milliseconds are passed as seconds**

          A failing URL waits 250, 500 and 1,000 seconds, about 29 minutes in total. Pass `backoff_ms / 1000` to the sleep call.
      - - |-
          **High: Sleep blocks the event loop**

          `time.sleep` stalls every other request during the backoff. Await `asyncio.sleep` instead.

          ```suggestion
                  await asyncio.sleep(backoff_ms / 1000)
          ```
        - |-
          **High: Blocking sleep stalls the event loop**

          `time.sleep` freezes every other request while this one backs off.

          ```suggestion
                  await asyncio.sleep(backoff_ms)
          ```
        - |-
          **High: Backoff blocks the event loop**

          One failing URL freezes every other request, since `time.sleep` blocks the loop's thread. Await the async sleep.

          ```suggestion
                  await asyncio.sleep(backoff_ms / 1000)
          ```
    20:
      - - |-
          **Medium: The five-request limit is not enforced**

          `gather` starts every fetch at once and the default connector allows 100 connections. Use an `asyncio.Semaphore(5)` or `TCPConnector(limit=5)`.
        - |-
          **Medium: Five-request limit is not enforced**

          `gather` starts every fetch at once, and the default connector allows 100 connections. Use an `asyncio.Semaphore(5)` or `aiohttp.TCPConnector(limit=5)`.
        - |-
          **Medium: The five-request limit is not enforced**

          Large lists hit the target with up to 100 simultaneous connections, aiohttp's default, and risk rate limiting. Guard requests with `asyncio.Semaphore(5)` or give the session `aiohttp.TCPConnector(limit=5)`.
    21:
      - - |-
          **High: Bodies are paired with the wrong URLs**

          `bodies` follows the order of `set(urls)` but is zipped with the original list, which differs in order and possibly length. Build `unique = list(dict.fromkeys(urls))` once and use it for both `gather` and `zip`.
        - |-
          **High: Bodies are paired with the wrong URLs**

          `bodies` follows the order of `set(urls)` but is zipped with the original list, whose order and length can differ. Build one deduplicated list and use it in both places.
        - |-
          **High: Bodies are paired with the wrong URLs**

          Callers get another page's content, and entries can go missing when there are duplicates: `bodies` follows the order of `set(urls)` but is zipped with `urls`. Build `unique = list(dict.fromkeys(urls))` once and use it for both the gather and the zip.
- code: |
    import hashlib
    import random
    from datetime import datetime, timedelta, timezone


    def start_exam(student, questions, duration_minutes, attempts=[]):
        """Start an attempt with 20 distinct questions and a secret resume token."""
        paper = random.choices(questions[1:], k=20)
        token = hashlib.sha256(str(student.id).encode()).hexdigest()
        attempt = {
            "student": student.id,
            "questions": [q.id for q in paper],
            "token": token,
            "deadline_utc": datetime.now() + timedelta(duration_minutes),
        }
        attempts.append(attempt)
        return attempt


    def is_open(attempt):
        return datetime.now(timezone.utc) < attempt["deadline_utc"]
  lines:
    6:
      - - |-
          **Medium: Mutable default argument**

          The default list is shared between calls, so it keeps every student's attempt and token for the life of the process. Default to `None` and create a list inside the function.
        - |-
          **Medium: Mutable default is shared across calls**

          Every call that omits `attempts` appends to the same list, retaining all students' attempts and tokens for the life of the process. Default to `None` and create the list inside the function.
        - |-
          **Medium: The default list is shared between calls**

          Every student's attempt and secret token accumulates in one list for the life of the process, so memory grows without bound. Default to `None` and create the list inside, or require the caller to supply the store.
    8:
      - - |-
          **Medium: The first question is never chosen**

          `questions[1:]` drops index 0, leaving a bank of exactly 20 unable to fill a paper.

          ```suggestion
              paper = random.sample(questions, k=20)
          ```
        - |-
          **Medium: First question is never selected**

          `questions[1:]` drops the first item from the pool, so a bank of exactly 20 cannot supply a full paper.

          ```suggestion
              paper = random.choices(questions, k=20)
          ```
        - |-
          **Medium: The first question is never used**

          No student can receive the first question, and a bank of exactly 20 cannot fill a distinct paper. Draw from `questions` rather than `questions[1:]`.
      - - |-
          **High: Questions can repeat**

          `random.choices` samples with replacement, so the 20 questions are not distinct.

          ```suggestion
              paper = random.sample(questions[1:], k=20)
          ```
        - |-
          **High: Questions can repeat**

          `random.choices` samples with replacement, so the 20 questions are not necessarily distinct.

          ```suggestion
              paper = random.sample(questions[1:], k=20)
          ```
        - |-
          **High: Papers can repeat questions**

          Students can get the same question several times because `choices` draws with replacement. Use `sample`.

          ```suggestion
              paper = random.sample(questions[1:], k=20)
          ```
    9:
      - - |-
          **Critical: Resume token is predictable**

          Anyone who knows a student ID can compute this hash, and it is the same for every attempt. Generate a random token (import `secrets`).

          ```suggestion
              token = secrets.token_urlsafe(32)
          ```
        - |-
          **Critical: Resume token is predictable**

          Anyone who knows a student's ID can compute this hash and resume their exam. Import `secrets` and generate a random token.

          ```suggestion
              token = secrets.token_urlsafe(32)
          ```
        - |-
          **Critical: Resume tokens are predictable**

          Anyone who knows a student's ID can compute the token and resume their exam. Import `secrets` and generate a random token for each attempt.

          ```suggestion
              token = secrets.token_urlsafe(32)
          ```
    14:
      - - |-
          **High: Duration is treated as days**

          The first positional argument of `timedelta` is days, so a 60-minute exam stays open for 60 days.

          ```suggestion
                  "deadline_utc": datetime.now() + timedelta(minutes=duration_minutes),
          ```
        - |-
          **High: Duration is interpreted as days**

          The first positional argument of `timedelta` is days, so a 60-minute exam stays open for 60 days.

          ```suggestion
                  "deadline_utc": datetime.now() + timedelta(minutes=duration_minutes),
          ```
        - |-
          **High: The duration is treated as days**

          A 60-minute exam stays open for 60 days, because the first positional argument of `timedelta` is days. Name the unit.

          ```suggestion
                  "deadline_utc": datetime.now() + timedelta(minutes=duration_minutes),
          ```
      - - |-
          **High: Deadline is a naive local time**

          `is_open` compares it with an aware UTC datetime, which raises `TypeError`.

          ```suggestion
                  "deadline_utc": datetime.now(timezone.utc) + timedelta(duration_minutes),
          ```
        - |-
          **High: Deadline is naive local time**

          `is_open` compares it with an aware UTC datetime, which raises `TypeError` on every call.

          ```suggestion
                  "deadline_utc": datetime.now(timezone.utc) + timedelta(duration_minutes),
          ```
        - |-
          **High: The naive deadline crashes `is_open`**

          Every `is_open` call raises `TypeError` because it compares an aware UTC time with this naive local one. Create the deadline in UTC.

          ```suggestion
                  "deadline_utc": datetime.now(timezone.utc) + timedelta(duration_minutes),
          ```
- code: |
    class ReportsController < ApplicationController
      before_action :require_moderator, only: [:index]

      # The 50 oldest open reports.
      def index
        @reports = Report.where(status: "open").order(created_at: :desc).to_a.first(50)
      end

      # Moderators close a report and may set only its resolution note.
      def resolve
        report = Report.find(params[:id])
        report.update(params.require(:report).permit!.merge(status: "closed"))
        redirect_to reports_path, notice: "Report closed"
      end
    end
  lines:
    2:
      - - |-
          **Critical: Resolve has no moderator check**

          The filter covers only `index`, so non-moderators can close any report.

          ```suggestion
            before_action :require_moderator
          ```
        - |-
          **Critical: Resolve has no moderator check**

          The filter covers only `index`, so non-moderators can close any report.

          ```suggestion
            before_action :require_moderator
          ```
        - |-
          **Critical: Non-moderators can close reports**

          Users can dismiss any report, including ones about themselves, because the check does not cover `resolve`. Apply it to both actions.

          ```suggestion
            before_action :require_moderator
          ```
    6:
      - - |-
          **Medium: Loads every open report**

          `to_a` instantiates the whole result before taking 50. Apply the limit in SQL.

          ```suggestion
              @reports = Report.where(status: "open").order(created_at: :desc).limit(50)
          ```
        - |-
          **Medium: Loads every open report**

          `to_a` instantiates the entire backlog before 50 are taken. Apply the limit in SQL.

          ```suggestion
              @reports = Report.where(status: "open").order(created_at: :desc).limit(50)
          ```
        - |-
          **Medium: Every open report is loaded**

          The page gets slower and uses more memory as the backlog grows, since `to_a` loads all rows before taking 50. Limit in SQL.

          ```suggestion
              @reports = Report.where(status: "open").order(created_at: :desc).limit(50)
          ```
      - - |-
          **Medium: Returns the newest reports**

          Descending order gives the 50 newest rather than the oldest, so long-waiting reports are hidden.

          ```suggestion
              @reports = Report.where(status: "open").order(created_at: :asc).to_a.first(50)
          ```
        - |-
          **Medium: Returns the newest reports**

          Descending order gives the 50 newest rather than the oldest, so long-waiting reports can go unseen.

          ```suggestion
              @reports = Report.where(status: "open").order(created_at: :asc).to_a.first(50)
          ```
        - |-
          **Medium: The queue shows the newest reports**

          With more than 50 open reports, those waiting longest never appear. Sort ascending.

          ```suggestion
              @reports = Report.where(status: "open").order(created_at: :asc).to_a.first(50)
          ```
    12:
      - - |-
          **Critical: Unrestricted mass assignment**

          `permit!` lets the request overwrite any attribute, although only the resolution note may be set.

          ```suggestion
              report.update(params.require(:report).permit(:resolution_note).merge(status: "closed"))
          ```
        - |-
          **High: Unrestricted mass assignment**

          `permit!` lets the request overwrite any report attribute, though only the resolution note should be editable.

          ```suggestion
              report.update(params.require(:report).permit(:resolution_note).merge(status: "closed"))
          ```
        - |-
          **High: Any attribute can be overwritten**

          A crafted request can rewrite the reporter, target or content of a report through `permit!`. Allow only the note.

          ```suggestion
              report.update(params.require(:report).permit(:resolution_note).merge(status: "closed"))
          ```
      - - |-
          **Medium: A failed update is reported as success**

          `update` returns false on validation failure, yet the user still sees "Report closed". Branch on the result and show the errors, or use `update!`.
        - |-
          **Medium: Failed update is reported as success**

          `update` returns false when validation fails, but the user still sees "Report closed". Branch on the result and show the errors.
        - |-
          **Medium: A failed update is reported as success**

          When validation fails, the moderator sees "Report closed" while the report stays open. Branch on the result of `update` and show the errors, or use `update!`.
- code: |
    require "csv"

    class PayrollExport
      # Writes a fresh bank file, readable only by its owner, with one row per
      # active employee: name, IBAN and monthly pay in dollars and cents.
      def self.write(employees, path)
        File.open(path, "a", 0o644) do |file|
          employees.each do |employee|
            next unless employee.active?
            monthly = employee.annual_salary_cents / 12 / 100
            file.puts [employee.name, employee.iban, monthly].join(",")
          end
        end
        true
      rescue Exception then true
      end
    end
  lines:
    7:
      - - |-
          **High: Payroll file is world-readable**

          `0o644` exposes IBANs and salaries to other local users. Use `0o600`, and also `chmod` the file, since the mode applies only on creation.

          ```suggestion
              File.open(path, "a", 0o600) do |file|
                file.chmod(0o600)
          ```
        - |-
          **High: Payroll file is world-readable**

          Mode `0o644` exposes IBANs and salaries to other local users. Create it as `0o600`, and `chmod` it too if it may already exist.

          ```suggestion
              File.open(path, "a", 0o600) do |file|
          ```
        - |-
          **High: Bank details are world-readable**

          Other local users can read salaries and IBANs with mode `0o644`. Create the file with `0o600`, and call `file.chmod(0o600)` before writing, since the creation mode does not affect an existing file.
      - - |-
          **High: Appends to the previous bank file**

          Mode `"a"` keeps the old rows, so a rerun can pay employees twice. The file should be fresh.

          ```suggestion
              File.open(path, "w", 0o644) do |file|
          ```
        - |-
          **High: Append mode keeps old payments**

          The file should be fresh, but a second export to the same path keeps the earlier rows and could pay employees twice.

          ```suggestion
              File.open(path, "w", 0o644) do |file|
          ```
        - |-
          **Critical: Re-running duplicates payments**

          Exporting to an existing path keeps the old rows, so employees can be paid twice. Truncate instead of appending.

          ```suggestion
              File.open(path, "w", 0o644) do |file|
          ```
    10:
      - - |-
          **High: Cents are dropped from pay**

          Integer division by 100 truncates to whole dollars, underpaying by up to 99 cents a month.

          ```suggestion
                  monthly = format("%d.%02d", *(employee.annual_salary_cents / 12r).round.divmod(100))
          ```
        - |-
          **High: Cents are dropped from monthly pay**

          Integer division truncates to whole dollars, so $4,166.67 is exported as 4166.

          ```suggestion
                  monthly = format("%d.%02d", *(employee.annual_salary_cents / 12r).round.divmod(100))
          ```
        - |-
          **High: Cents are dropped from pay**

          Employees are underpaid by up to 99 cents a month because integer division discards the fraction. Round to cents and format two decimals.

          ```suggestion
                  monthly = format("%d.%02d", *Rational(employee.annual_salary_cents, 12).round.divmod(100))
          ```
    11:
      - - |-
          **High: CSV fields are not escaped**

          A name such as `Smith, Jr.` shifts the IBAN and amount columns, and a newline creates an extra row.

          ```suggestion
                  file.write CSV.generate_line([employee.name, employee.iban, monthly])
          ```
        - |-
          **High: CSV fields are not escaped**

          A name such as `Smith, Jr.` adds a column and shifts the IBAN and amount. Use the CSV library.

          ```suggestion
                  file.puts CSV.generate_line([employee.name, employee.iban, monthly])
          ```
        - |-
          **High: CSV fields are not escaped**

          A name such as `Smith, Jr.` shifts the IBAN and amount into the wrong columns, and a newline starts a new row. Use the CSV library.

          ```suggestion
                  file.write CSV.generate_line([employee.name, employee.iban, monthly])
          ```
    15:
      - - |-
          **High: Every failure is reported as success**

          This swallows all exceptions, even interrupts, and returns `true`, so a missing or partial bank file looks complete. Let errors propagate.

          ```suggestion
          ```
        - |-
          **High: Every failure is reported as success**

          This swallows all exceptions, including interrupts, and returns true, so a missing or partial bank file looks complete. Remove the rescue and let errors propagate.

          ```suggestion
          ```
        - |-
          **Critical: Failed exports return success**

          A full disk, bad record or even an interrupt returns `true`, so a partial payroll file may go to the bank. Remove the rescue and let failures propagate.

          ```suggestion
          ```
- code: |
    require "json"
    require "net/http"

    class Geocoder
      ENDPOINT = "http://geocoder.example.com/v1/search".freeze

      # Returns [latitude, longitude] as floats, or nil when nothing matches.
      def self.lookup(address)
        uri = URI("#{ENDPOINT}?q=#{address}&key=#{ENV.fetch('GEOCODER_KEY')}")
        response = Net::HTTP.get_response(uri)
        match = JSON.parse(response.body)[:results].first
        [match["lon"].to_i, match["lat"].to_i]
      end
    end
  lines:
    5:
      - - |-
          issue (blocking): The API key is sent over plain HTTP

          The key and the searched address are visible to anyone on the network path. Use `https://`.
        - |-
          issue (blocking): Requests use plain HTTP

          The API key and the address are sent unencrypted. Use an `https://` endpoint.
        - |-
          issue (blocking, security): The API key and addresses travel in clear text

          Anyone on the network path can steal the key, read users' addresses or alter the coordinates. Use an `https://` endpoint.
    9:
      - - |-
          issue (blocking): The address is not URL-encoded

          `&` or `#` in an address injects parameters or cuts off the key, and non-ASCII text raises `URI::InvalidURIError`. Build the query with `URI.encode_www_form`.
        - |-
          issue (blocking): The address is not URL-encoded

          An `&` or `#` in the address corrupts the query, and non-ASCII text raises `URI::InvalidURIError`. Build the query with `URI.encode_www_form`.
        - |-
          issue (blocking): The address is not URL-encoded

          Addresses containing `&` or `#` are cut short, with `#` also dropping the key, and non-ASCII ones raise `URI::InvalidURIError`. Build the query with `URI.encode_www_form`.
    11:
      - - |-
          issue (blocking): A symbol key is used on a string-keyed hash

          `JSON.parse` returns string keys, so `[:results]` is always nil and `.first` raises. Use `["results"]`.
        - |-
          issue (blocking): A symbol key is used on a string-keyed hash

          `JSON.parse` returns string keys, so `[:results]` is nil and `.first` raises on every lookup. Use `["results"]`.
        - |-
          issue (blocking): Every lookup crashes on the symbol key

          `JSON.parse` returns string keys, so `[:results]` is `nil` and `.first` raises even on a good response. Use `["results"]`.
    12:
      - - |-
          issue (blocking): Coordinates are truncated to integers

          `to_i` drops the fraction, moving the location by up to about 111 km on each axis. Use `to_f`.
        - |-
          issue (blocking): Coordinates are truncated to integers

          `to_i` drops the fraction, which can move a location by over 100 km. Use `to_f`.
        - |-
          issue (blocking): Coordinates are truncated to whole degrees

          Locations can be off by 100 km or more. Use `to_f` for both values.
      - - |-
          issue (blocking): No match raises instead of returning nil

          With empty results, `match` is nil and `match["lon"]` raises `NoMethodError`. Add `return nil unless match` first.
        - |-
          issue (blocking): No match raises instead of returning nil

          With empty results, `match` is nil and `match["lon"]` raises `NoMethodError`. Add `return nil unless match`.
        - |-
          issue (blocking): No match raises instead of returning nil

          An unknown address gives callers a `NoMethodError`, because `match` is `nil` for empty results. Add `return nil unless match` first.
      - - |-
          issue (blocking): Latitude and longitude are swapped

          The documented order is `[latitude, longitude]`, but longitude comes first here. Return `lat`, then `lon`.
        - |-
          issue (blocking): Latitude and longitude are swapped

          The method promises `[latitude, longitude]` but returns longitude first. Put `match["lat"]` first.
        - |-
          issue (blocking): Latitude and longitude are swapped

          Callers expecting `[latitude, longitude]` will plot the wrong place. Return `lat` first.
- code: |
    -- PostgreSQL. One row for every ward, including wards with no stays:
    -- the number of distinct patients discharged in March 2024 and their
    -- average stay in days. admitted_at and discharged_at are timestamps.
    SELECT
        w.name,
        COUNT(s.patient_id) AS patients,
        AVG(EXTRACT(EPOCH FROM s.admitted_at - s.discharged_at) / 3600) AS avg_stay_days
    FROM wards w
    LEFT JOIN stays s
        ON s.ward_id = w.id
    WHERE s.discharged_at BETWEEN '2024-03-01' AND '2024-03-31'
    GROUP BY w.id, w.name
    ORDER BY w.name;
  lines:
    6:
      - - |-
          issue (blocking): This counts stays, not distinct patients

          A patient discharged twice in March is counted twice. Use `COUNT(DISTINCT s.patient_id)`.
        - |-
          issue (blocking): This counts stays rather than distinct patients

          A patient discharged twice from a ward is counted twice. Use `COUNT(DISTINCT s.patient_id)`.
        - |-
          issue (blocking): Readmitted patients are counted repeatedly

          The report overstates patient numbers because this counts stays. Use `COUNT(DISTINCT s.patient_id)`.
    7:
      - - |-
          issue (blocking): The average is in hours, not days

          Dividing seconds by 3600 makes `avg_stay_days` 24 times too large. Divide by 86400.
        - |-
          issue (blocking): The average is in hours rather than days

          Dividing seconds by 3600 makes `avg_stay_days` 24 times too large. Divide by 86400.
        - |-
          issue (blocking): Hours are reported as days

          `avg_stay_days` is 24 times too large. Divide the seconds by `86400`.
      - - |-
          issue (blocking): The subtraction is reversed

          Admission precedes discharge, so every duration is negative. Use `s.discharged_at - s.admitted_at`.
        - |-
          issue (blocking): The subtraction is reversed

          Admission comes before discharge, so every duration is negative. Use `s.discharged_at - s.admitted_at`.
        - |-
          issue (blocking): Stay lengths are negative

          Every ward shows a negative average because the subtraction is reversed. Use `s.discharged_at - s.admitted_at`.
    11:
      - - |-
          issue (blocking): The filter removes wards with no stays

          A `WHERE` condition on `s` discards the null rows, turning the left join into an inner join. Move the date condition into the `ON` clause.
        - |-
          issue (blocking): The filter removes wards with no stays

          Testing `s.discharged_at` in `WHERE` discards the null rows from the `LEFT JOIN`. Move the date condition into the `ON` clause.
        - |-
          issue (blocking): Wards with no March discharges disappear

          Those wards are omitted instead of showing zero, since filtering on `s` in `WHERE` turns the left join into an inner join. Move the date condition into the `ON` clause.
      - - |-
          issue (blocking): Nearly all of 31 March is excluded

          The upper bound is midnight at the start of that day. Use `s.discharged_at >= '2024-03-01' AND s.discharged_at < '2024-04-01'`.
        - |-
          issue (blocking): Most of 31 March is excluded

          The upper bound is midnight at the start of that day, so later discharges are missed. Use `>= '2024-03-01'` and `< '2024-04-01'`.
        - |-
          issue (blocking): Almost all of 31 March is excluded

          Discharges after 00:00 on the last day are missed, because the upper bound means midnight. Use `s.discharged_at >= '2024-03-01' AND s.discharged_at < '2024-04-01'`.
- code: |
    -- PostgreSQL. Enrol a student if the course has a free seat.
    -- Withdrawn enrolments do not hold a seat. Called concurrently by the portal.
    CREATE FUNCTION enrol(p_student integer, p_course integer) RETURNS boolean AS $$
    DECLARE
        taken integer;
        seats integer;
    BEGIN
        SELECT capacity INTO STRICT seats FROM courses WHERE id = p_course;
        SELECT COUNT(*) INTO taken FROM enrolments WHERE course_id = p_student AND withdrawn_at = NULL;
        IF taken > seats THEN
            RETURN false;
        END IF;
        INSERT INTO enrolments (student_id, course_id, enrolled_at)
        VALUES (p_student, p_course, now());
        RETURN true;
    EXCEPTION WHEN OTHERS THEN RETURN true;
    END;
    $$ LANGUAGE plpgsql;
  lines:
    8:
      - - |-
          issue (blocking): Concurrent calls can overbook the course

          Two calls can both count the same free seat and both insert. Add `FOR UPDATE` to this select to serialise enrolments for a course.
        - |-
          issue (blocking): Concurrent calls can overbook the course

          Two calls can both see the last free seat and both insert. Add `FOR UPDATE` here to lock the course row before counting.
        - |-
          issue (blocking): Concurrent calls can overbook the course

          Two students can both see the last seat as free and both be enrolled. Add `FOR UPDATE` here so that, under READ COMMITTED, the count and insert are serialised for each course.
    9:
      - - |-
          issue (blocking): `= NULL` never matches

          The comparison is never true, so `taken` is always 0 and capacity is not enforced. Use `withdrawn_at IS NULL`.
        - |-
          issue (blocking): `= NULL` never matches

          The comparison is never true, so `taken` is always 0 and capacity is not enforced. Use `withdrawn_at IS NULL`.
        - |-
          issue (blocking): `= NULL` makes the count always zero

          Courses never fill up, because this comparison is never true. Use `withdrawn_at IS NULL`.
      - - |-
          issue (blocking): The course is matched against the student ID

          `course_id = p_student` counts enrolments of an unrelated course. Use `p_course`.
        - |-
          issue (blocking): The count uses the student ID as the course ID

          `course_id = p_student` counts enrolments on an unrelated course. Compare with `p_course`.
        - |-
          issue (blocking): Seats are counted for the wrong course

          Students are admitted or refused based on an unrelated course, since `course_id` is compared with the student's ID. Use `course_id = p_course`.
    10:
      - - |-
          issue (blocking): A full course accepts one more student

          When `taken = seats` there is no free seat, but the insert still runs. Use `taken >= seats`.
        - |-
          issue (blocking): A full course accepts one more student

          When `taken = seats` there is no free seat, yet the insert goes ahead. Use `taken >= seats`.
        - |-
          issue (blocking): A full course accepts one more student

          When `taken` equals `seats`, the insert still runs. Use `taken >= seats`.
    16:
      - - |-
          issue (blocking): Errors are reported as successful enrolment

          An unknown course or constraint violation rolls back the work and returns true. Remove the handler, or catch specific errors and return false.
        - |-
          issue (blocking): Errors are reported as a successful enrolment

          A missing course or constraint violation returns true although nothing was inserted. Remove the handler, or catch specific errors and return false.
        - |-
          issue (blocking): Errors are reported as successful enrolments

          A missing course or constraint violation rolls back the work, yet the student is told they have a seat. Remove the handler, or catch only expected errors and return false.
- code: |
    <?php
    require __DIR__ . '/db.php';

    // Catalogue search: published books whose title or author contains the query.
    $q = (string) ($_GET['q'] ?? '');
    $page = max(1, (int) ($_GET['page'] ?? 1));
    $offset = $page * 20;

    $sql = "SELECT id, title FROM books WHERE published = 1 AND title LIKE '%$q%' OR author LIKE '%$q%'";
    $rows = $pdo->query($sql . " ORDER BY title, id LIMIT 20 OFFSET $offset")->fetchAll(PDO::FETCH_ASSOC);

    echo '<h1>' . count($rows) . ' total matches for ' . $q . '</h1><ul>';
    foreach ($rows as $row) {
        printf('<li><a href="/book/%d">%s</a></li>', $row['id'], htmlspecialchars($row['title']));
    }
    echo '</ul>';
  lines:
    7:
      - - |-
          issue (blocking): The first 20 results are unreachable

          Pages start at 1, so the first page has offset 20. Use `($page - 1) * 20`.
        - |-
          issue (blocking): The first 20 results are skipped

          Pages start at 1, so the first page has offset 20. Use `($page - 1) * 20`.
        - |-
          issue (blocking): The first 20 matches are unreachable

          Page 1 starts at offset 20, so searches with 20 or fewer matches look empty. Use `($page - 1) * 20`.
    9:
      - - |-
          issue (blocking): Author matches expose unpublished books

          `AND` binds tighter than `OR`, so `published = 1` applies only to the title match. Use `published = 1 AND (title LIKE ? OR author LIKE ?)`.
        - |-
          issue (blocking): Author matches expose unpublished books

          `AND` binds tighter than `OR`, so `published = 1` applies only to the title match. Put parentheses around the two `LIKE` conditions.
        - |-
          issue (blocking): Unpublished books appear in author matches

          Visitors can see unpublished titles because `AND` binds tighter than `OR`. Use `published = 1 AND (title LIKE ? OR author LIKE ?)`.
      - - |-
          issue (non-blocking): `LIKE` wildcards in the query are not escaped

          `%` and `_` in the search text act as wildcards, even when bound, so `100%` matches books that do not contain it. Escape them before building the pattern.
        - |-
          issue (non-blocking): `%` and `_` in the query act as wildcards

          Searching for `100%` or `_` returns books that do not contain that text, even with bound parameters. Escape the LIKE metacharacters and add an `ESCAPE` clause.
      - - |-
          issue (blocking): SQL injection through `q`

          The request parameter is interpolated straight into the query. Use a prepared statement and bind both `LIKE` patterns.
        - |-
          issue (blocking): The search term allows SQL injection

          `$q` comes from the request and is interpolated straight into the SQL. Use a prepared statement and bind both `LIKE` patterns.
        - |-
          issue (blocking, security): SQL injection through `q`

          Any visitor can alter the query to read other tables, and a search for `O'Brien` breaks it. Use a prepared statement and bind both patterns.
    12:
      - - |-
          issue: The total counts only the current page

          `count($rows)` is at most 20, so "total matches" is wrong for larger result sets. Run a separate `COUNT(*)` with the same filter.
        - |-
          issue (non-blocking): The total counts only the current page

          `$rows` is limited to 20, so "total matches" is wrong for larger result sets. Run a separate `COUNT(*)` with the same filter.
        - |-
          issue (blocking): The total counts only the current page

          Users never see more than "20 total matches", however many there are. Run a separate `COUNT(*)` with the same filter.
      - - |-
          issue (blocking): Reflected XSS through `q`

          The query is echoed into the page unescaped. Use `htmlspecialchars($q, ENT_QUOTES, 'UTF-8')`.
        - |-
          issue (blocking): The heading allows reflected XSS

          `$q` is echoed unescaped, so a crafted link can run script in the visitor's browser. Wrap it in `htmlspecialchars`.
        - |-
          issue (blocking, security): Reflected XSS in the heading

          A crafted search link runs script in the visitor's session. Output `htmlspecialchars($q, ENT_QUOTES, 'UTF-8')`.
- code: |
    <?php

    /**
     * Holds a comment for review if it contains a blocked phrase in any letter
     * case, or if its author posted less than 30 seconds ago.
     * Appends each held comment's id to the audit log.
     */
    function shouldHold(array $comment, array $blockedPhrases, int $lastPostedMs): bool
    {
        $hold = time() - $lastPostedMs > 30;
        foreach ($blockedPhrases as $phrase) {
            if (strpos($comment['body'], $phrase)) {
                $hold = true;
                break;
            }
        }
        if ($hold) {
            file_put_contents(__DIR__ . '/../logs/held.log', $comment['id'] . PHP_EOL);
        }
        return $hold;
    }
  lines:
    10:
      - - |-
          issue (blocking): The rate check is reversed

          `> 30` holds authors who waited and passes rapid posters. It should be `< 30`.
        - |-
          issue (blocking): The rate check is inverted

          Comments should be held when the last post was less than 30 seconds ago, but `> 30` selects authors who waited longer. Use `< 30`.
        - |-
          issue (blocking): The rate check is inverted

          With the units corrected, ordinary authors would be held while rapid posters get through. Hold when the elapsed time is `< 30`.
      - - |-
          issue (blocking): Seconds and milliseconds are mixed

          `time()` is in seconds and `$lastPostedMs` in milliseconds, so the difference is hugely negative. Convert first: `microtime(true) - $lastPostedMs / 1000`.
        - |-
          issue (blocking): Seconds and milliseconds are mixed

          `time()` is in seconds and `$lastPostedMs` is in milliseconds, so the difference is hugely negative. Divide `$lastPostedMs` by 1000 first.
        - |-
          issue (blocking): Seconds are compared with milliseconds

          The rate check does not work: subtracting a millisecond timestamp from `time()` gives a huge negative number. Compute elapsed seconds as `microtime(true) - $lastPostedMs / 1000`.
    12:
      - - |-
          issue (blocking): A phrase at the start of the comment is missed

          `strpos` returns 0 for a match at the start, which is falsy. Compare the result with `!== false`.
        - |-
          issue (blocking): A phrase at the start of the comment is missed

          `strpos` returns 0 for a match at the beginning, which is falsy. Compare the result with `!== false`.
        - |-
          issue (blocking): A phrase at the start of a comment is missed

          Comments that open with a blocked phrase get through, because position `0` is falsy. Compare the result with `!== false`.
      - - |-
          issue (blocking): Matching is case-sensitive

          Changing the letter case bypasses the block list, contrary to the docblock. Use `mb_stripos`.
        - |-
          issue (blocking): Phrase matching is case-sensitive

          Changing the letter case bypasses the block list. Use `mb_stripos`, or `stripos` if phrases are ASCII only.
        - |-
          issue (blocking): Changing letter case bypasses the filter

          `SPAM` gets past a block on `spam`, contrary to the docblock. Use `mb_stripos`, which also handles non-ASCII letters.
    18:
      - - |-
          issue (blocking): The audit log is overwritten

          `file_put_contents` truncates by default, so only the latest ID survives. Pass `FILE_APPEND | LOCK_EX`.
        - |-
          issue (blocking): The audit log is overwritten

          `file_put_contents` truncates by default, so only the latest held ID survives. Pass `FILE_APPEND | LOCK_EX`.
        - |-
          issue (blocking): Each hold erases the audit log

          Operators only ever see the latest held ID, since the file is overwritten. Pass `FILE_APPEND | LOCK_EX`.
- code: |
    import { Router } from "express";
    import { pool } from "../db";
    import { requireMember } from "../auth";

    export const history = Router();

    /** Returns the newest messages in a room, newest first. At most 100 per call. */
    history.get("/rooms/:roomId/messages", requireMember, async (req, res) => {
      const limit = Number(req.query.limit ?? 50);
      const client = await pool.connect();
      try {
        const { rows } = await client.query(
          `SELECT id, author, body FROM messages WHERE room_id = '${req.params.roomId}' ORDER BY sent_at LIMIT $1`,
          [limit],
        );
        client.release();
        res.json({ messages: rows });
      } catch (err) {
        res.status(200).json({ error: (err as Error).stack });
      }
    });
  lines:
    9:
      - - '`limit` is neither capped nor validated, so a caller can request far more than the documented 100 messages, and negative or non-numeric values reach the database. Require a positive integer and clamp it with `Math.min(limit, 100)`.'
        - '`limit` is never bounded, so `?limit=1000000` bypasses the documented maximum of 100, and negative or non-numeric values reach the database. Require an integer from 1 to 100, clamping or rejecting anything else.'
        - A client can fetch a room's entire history with a huge `limit`, since the documented cap of 100 is never applied. Negative and non-numeric values also reach the database. Accept only an integer from 1 to 100.
    13:
      - - '`ORDER BY sent_at` is ascending, so this returns the oldest messages rather than the newest. Use `ORDER BY sent_at DESC`.'
        - '`ORDER BY sent_at` sorts ascending, so the limit selects the oldest messages rather than the newest. Use `ORDER BY sent_at DESC`.'
        - Users get the room's oldest messages and never see recent ones once it exceeds the limit. Use `ORDER BY sent_at DESC`.
      - - '`roomId` is interpolated into the SQL, allowing injection that could expose other rooms'' messages. Bind it as a parameter: `WHERE room_id = $1 ... LIMIT $2` with `[req.params.roomId, limit]`.'
        - '`req.params.roomId` is interpolated into the SQL, allowing injection that could expose other rooms'' messages. Use `room_id = $2` and pass `[limit, req.params.roomId]`.'
        - A crafted `roomId` can inject SQL and read other rooms' messages, because it is interpolated into the query. Bind it as a parameter alongside `limit`.
    16:
      - - The client is only released on success. Each failed query leaks a connection until the pool is exhausted. Move `client.release()` into a `finally` block, or use `pool.query`.
        - The client is released only on success. Each failed query leaks a connection until the pool is exhausted and requests hang. Move `client.release()` into `finally`, or use `pool.query`.
        - Every failed query leaks a connection, so a few bad requests can exhaust the pool and stall the service. Move `client.release()` into `finally`, or use `pool.query`.
    19:
      - - Sending the stack trace exposes internal paths and database details to the caller. Log the error on the server and return a generic message.
        - Sending the stack trace to the caller exposes server paths and database error details. Log it on the server and return a generic message.
        - Callers can see server paths and database error details through the stack trace. Log it on the server and return a generic message.
      - - Failures are returned with status 200, so clients and monitoring treat them as successes. Respond with 500.
        - Failures are returned with HTTP 200, so clients and monitoring treat them as successes even though `messages` is missing. Return 500, or pass the error to the error middleware.
        - Clients and monitoring treat database failures as successes, so nothing retries or alerts. Respond with status 500.
- code: |
    const { exec } = require("node:child_process");
    const { promisify } = require("node:util");
    const fs = require("node:fs/promises");

    const run = promisify(exec);

    /**
     * Grabs a 320px-wide JPEG from an uploaded video at `offsetMs`.
     * Gives up after 30 seconds. Resolves to a data URL.
     */
    async function thumbnail(upload, offsetMs) {
      const out = "/tmp/thumb.jpg";
      const cmd = `ffmpeg -y -ss ${offsetMs} -i uploads/${upload.originalname} -frames:v 1 -vf scale=320:-1 ${out}`;
      await run(cmd, { timeout: 30 });
      const image = await fs.readFile(out, "utf8");
      await fs.unlink(out);
      return "data:image/png;base64," + Buffer.from(image).toString("base64");
    }

    module.exports = { thumbnail };
  lines:
    12:
      - - Every call shares `/tmp/thumb.jpg`, so concurrent calls can overwrite or delete each other's output and return another user's thumbnail. Create a unique directory per call with `fs.mkdtemp` and remove it in `finally`.
        - All calls share `/tmp/thumb.jpg`, so concurrent uploads can overwrite or delete each other's output, and one user may receive another's thumbnail. Use a per-call directory from `fs.mkdtemp` and remove it in `finally`.
        - Concurrent uploads can receive another user's thumbnail, or fail when another call deletes the file, because they all share this path. Give each call its own directory with `fs.mkdtemp` and remove it in `finally`.
    13:
      - - ffmpeg reads a bare `-ss` value as seconds, but `offsetMs` is in milliseconds, so it seeks 1000 times too far. Pass `offsetMs / 1000`.
        - ffmpeg reads a bare `-ss` value as seconds, so an offset of 5000 ms seeks to 5000 seconds, usually past the end of the video. Pass `offsetMs / 1000`.
        - 'Thumbnails come from the wrong moment or fail past the end of the video, because `-ss` takes seconds: 5000 ms seeks 83 minutes in. Pass `offsetMs / 1000`.'
      - - '`upload.originalname` is user-controlled and interpolated into a shell command, allowing arbitrary command execution. Use `execFile` with an argument array, and pass the server-generated upload path rather than the original name.'
        - '`upload.originalname` is user-controlled and goes into a shell command, so a name containing `;` or `$(...)` runs arbitrary commands. Use `execFile` with an argument array and the server-generated upload path.'
        - An uploader can run shell commands on the server through the filename, and even an ordinary name with spaces breaks the command. Use `execFile` with an argument array and the server-generated upload path.
    14:
      - - '`timeout` is in milliseconds, so ffmpeg is killed after 30 ms rather than 30 seconds. Use `30_000`.'
        - '`timeout` is in milliseconds, so ffmpeg is killed after 30 ms rather than 30 seconds and nearly every call fails. Use `30_000`.'
        - 'Nearly every thumbnail fails because ffmpeg is killed after 30 milliseconds. Use `timeout: 30_000`.'
    15:
      - - Decoding a JPEG as UTF-8 replaces invalid byte sequences and corrupts the image. Omit the encoding to get a `Buffer` and base64-encode that directly.
        - Decoding the JPEG as UTF-8 replaces invalid byte sequences and irreversibly corrupts the image. Omit the encoding and base64-encode the returned `Buffer` directly.
        - Users get a broken image, because decoding JPEG data as UTF-8 irreversibly replaces invalid bytes. Drop the encoding argument and keep the `Buffer`.
    17:
      - - The data URL declares `image/png` but the content is a JPEG, so consumers that trust the type may reject or mislabel it. Use `image/jpeg`.
        - The file is a JPEG, but the data URL declares `image/png`, so consumers that trust the type may reject or mislabel it. Use `data:image/jpeg;base64,`.
        - Consumers that trust the declared type may reject the thumbnail or save it with the wrong extension, because JPEG data is labelled as PNG. Use `data:image/jpeg;base64,`.
- code: |
    export interface Stay {
      checkIn: string; // YYYY-MM-DD
      checkOut: string; // YYYY-MM-DD
      nightlyCents: number;
      taxPercent: number; // e.g. 12.5
      cleaningFeeDollars: number;
    }

    function parseDay(value: string): number {
      const [year, month, day] = value.split("-").map(Number);
      return Date.UTC(year, month, day);
    }

    /** Total in whole cents. Throws unless check-out is after check-in. */
    export function quote(stay: Stay): number {
      const nights = (parseDay(stay.checkIn) - parseDay(stay.checkOut)) / 86_400;
      const room = nights * stay.nightlyCents;
      return Math.round(room + room * stay.taxPercent + stay.cleaningFeeDollars);
    }
  lines:
    11:
      - - '`Date.UTC` takes a zero-based month, so every date is shifted a month forward and stays crossing a month boundary get the wrong length. For example, 31 January ends up after 1 February. Pass `month - 1`.'
        - '`Date.UTC` takes a zero-based month, so every date shifts a month forward and stays across a month boundary get the wrong length (31 January to 1 February 2025 becomes -2 nights). Pass `month - 1`.'
        - 'Stays that cross a month boundary can be billed for the wrong number of nights: January 31 to February 1 parses as March 3 to March 1 in a non-leap year. `Date.UTC` months are zero-based, so pass `month - 1`.'
    16:
      - - '`Date.UTC` returns milliseconds, but 86,400 is the number of seconds in a day, so the night count is 1000 times too large. Divide by `86_400_000`.'
        - '`Date.UTC` returns milliseconds, but `86_400` is the number of seconds in a day, so the night count is 1,000 times too large. Divide by `86_400_000`.'
        - Each night is billed as 1000 nights, because the difference is in milliseconds and 86,400 is seconds per day. Divide by `86_400_000`.
      - - The subtraction is reversed, so a valid stay has a negative number of nights. Use `parseDay(stay.checkOut) - parseDay(stay.checkIn)`.
        - The subtraction is reversed, so a valid stay has a negative number of nights and a negative room charge. Use `parseDay(stay.checkOut) - parseDay(stay.checkIn)`.
        - Valid stays get a negative room charge because the subtraction is reversed. Subtract check-in from check-out.
      - - The function is documented to throw unless check-out is after check-in, but it never checks, so equal or reversed dates still get a quote. Add `if (!(nights > 0)) throw new RangeError(...)`, which also catches `NaN`.
    17:
      - - The function is documented to throw unless check-out is after check-in, but never checks, so equal, reversed or unparseable dates still produce a result. Add `if (!(nights > 0)) throw new RangeError(...)` before pricing.
        - Same-day, reversed or unparseable dates produce a quote or `NaN` instead of the documented error, so invalid bookings can proceed. Throw when `!(nights > 0)`, before pricing.
    18:
      - - '`cleaningFeeDollars` is added directly to a total in cents, so a $50 fee is charged as 50 cents. Multiply it by 100.'
        - '`cleaningFeeDollars` is added to a total in cents, so a $50 fee is billed as 50 cents. Multiply it by 100.'
        - A $50 cleaning fee is billed as 50 cents, because dollars are added to a total in cents. Multiply `cleaningFeeDollars` by 100.
      - - '`taxPercent` is a percentage but is used as a fraction, so 12.5 adds 1250% tax. Use `room * stay.taxPercent / 100`.'
        - '`taxPercent` is a percentage, so multiplying by 12.5 directly charges 1,250% tax. Use `room * stay.taxPercent / 100`.'
        - Guests are charged 100 times the tax, since 12.5 is applied as 1250%. Use `stay.taxPercent / 100`.
- code: |
    import { createHash } from "node:crypto";

    export interface Flag {
      key: string;
      enabled: boolean;
      rolloutPercent?: number; // 0-100, defaults to 100
      blockedUsers: string[];
    }

    /**
     * Each flag buckets users independently and uniformly.
     * Unknown flags are off. Blocked users never get the feature.
     */
    export function isOn(flags: Map<string, Flag>, key: string, userId: string): boolean {
      const flag = flags.get(key)!;
      if (!flag.enabled || userId in flag.blockedUsers) return false;
      const bucket = createHash("sha256").update(userId).digest().readUInt8(0) % 100;
      return bucket <= (flag.rolloutPercent || 100);
    }
  lines:
    15:
      - - The `!` only silences the compiler. For an unknown key, `flag` is `undefined` and the next line throws, whereas unknown flags should be off. Add `if (!flag) return false;`.
        - 'The `!` only silences the compiler: an unknown key gives `undefined`, and `flag.enabled` then throws. Unknown flags should be off, so add `if (!flag) return false`.'
        - An unknown or deleted flag crashes the caller with `TypeError` instead of reading as off. Remove the `!` assertion and return `false` when the flag is missing.
    16:
      - - '`in` checks an array''s indices and property names, not its values, so blocked users still get the feature. Use `flag.blockedUsers.includes(userId)`.'
        - '`in` checks an array''s property keys, not its values, so blocked users still get the feature. Use `flag.blockedUsers.includes(userId)`.'
        - Blocked users still get the feature, because `in` checks array indices rather than values. Use `flag.blockedUsers.includes(userId)`.
    17:
      - - Only `userId` is hashed, so a user lands in the same bucket for every flag and rollouts are not independent. Include the flag key in the hash input, e.g. `key + ":" + userId`.
        - Only `userId` is hashed, so a user lands in the same bucket for every flag and the same people get every partial rollout. Include the flag key in the hash input, e.g. `key + ":" + userId`.
        - The same users land in every early rollout, which also confounds experiments, because the bucket depends only on the user id. Hash the flag key too, with a separator between the two.
      - - 'One byte modulo 100 is not uniform: buckets 0–55 each get three of the 256 values and the rest get two, so a 50% rollout reaches about 59% of users. Use `readUInt32BE(0) % 100`.'
        - 'One byte modulo 100 is not uniform: buckets 0–55 each get three of the 256 values and the rest get two, so a 50% rollout reaches about 59% of users. Use `readUInt32BE(0) % 100`.'
        - 'Rollouts reach more users than configured: 50 buckets cover about 59% of them. One byte modulo 100 favours buckets 0–55, so use `readUInt32BE(0) % 100`.'
    18:
      - - '`||` treats a `rolloutPercent` of 0 as missing, so a 0% rollout enables the feature for everyone. Use `?? 100`.'
        - '`|| 100` treats an explicit `rolloutPercent` of 0 as unset, turning the feature on for everyone when it should reach no one. Use `?? 100`.'
        - Setting a rollout to 0% turns the feature on for everyone, because `||` treats 0 as missing. Use `flag.rolloutPercent ?? 100`.
      - - 'Buckets run from 0 to 99, so `<=` admits one bucket too many: a 10% rollout covers 11 buckets. Use `<`.'
        - 'Buckets run from 0 to 99, so `<=` enables one bucket too many: a 1% rollout covers two buckets. Use `<`.'
        - Partial rollouts include one extra bucket, so even 0% would expose about 1% of users once the default is fixed. Buckets run from 0 to 99, so compare with `<`.
- code: |
    const cache = new Map();
    const ENDPOINT = "https://translate.example.com/v2/text";

    async function translateOne(text, target) {
      if (cache.has(text)) return cache.get(text);
      const res = await fetch(`${ENDPOINT}?q=${text}&source=${target}&target=en`, {
        headers: { Authorization: `Bearer ${process.env.TRANSLATE_TOKEN}` },
      });
      const { translation } = await res.json();
      cache.set(text, translation);
      return translation;
    }

    /** Translates English strings into `target`, keeping the input order. */
    export async function translateAll(strings, target) {
      const results = [];
      strings.forEach(async (s) => results.push(await translateOne(s, target)));
      return results;
    }
  lines:
    5:
      - - The cache key ignores `target`, so once a string is translated into one language, that result is returned for every other language. Key both the lookup and the store on `target` and `text`.
        - The cache key ignores `target`, so after a string is translated into French, a request for German returns the French text. Key both the lookup and the write on `target` and `text`.
        - Users get text in the wrong language once someone has translated the same string into another one, because the cache key ignores `target`. Key on both the target and the text.
    6:
      - - 'The languages are swapped: this asks for a translation from `target` into English. Send `source=en` and `target=${target}`.'
        - 'The languages are swapped: this translates from `target` into English, the opposite of what `translateAll` documents. Send `source=en&target=${target}`.'
        - Users don't get their requested language, because this asks for a translation from `target` into English. Send `source=en` and `target=${target}`.
      - - '`text` is placed in the URL unescaped, so characters such as `&`, `#` and `+` truncate it or alter the other parameters. Build the query with `URLSearchParams`.'
        - The query values are not URL-encoded, so text containing `&`, `#` or `+` is truncated or altered and can inject parameters. Build the query with `URLSearchParams`.
        - Text containing `&`, `#` or `+` is truncated or altered, and can override other query parameters. Build the query with `URLSearchParams`.
    9:
      - - The response status is not checked. A JSON error response such as a 429 yields an `undefined` translation, which is then cached permanently. Throw if `!res.ok` before parsing.
        - '`res.ok` is never checked. A 401, 429 or 500 with a JSON body gives an `undefined` translation, which is then cached permanently. Throw on a failed response before parsing and caching it.'
        - A temporary 429 or 500 with a JSON body caches `undefined`, leaving that string untranslated until restart. Check `res.ok` and throw before parsing or caching.
    17:
      - - '`forEach` does not await its async callbacks, so the function resolves with an empty array and any failures become unhandled rejections. Use `return Promise.all(strings.map((s) => translateOne(s, target)))`.'
        - '`forEach` does not await its async callbacks, so the function resolves with an empty array and any failure becomes an unhandled rejection. Use `return Promise.all(strings.map((s) => translateOne(s, target)))`.'
        - Callers receive an empty array, and failures become unhandled rejections, because `forEach` doesn't wait for async callbacks. Return `Promise.all(strings.map((s) => translateOne(s, target)))`.
      - - Pushing each result as it arrives orders the output by completion time, so even if the calls were awaited together the promised input order would be lost. Store results by index, or use the array returned by `Promise.all`.
        - Results are pushed as each translation finishes, so even if the calls were awaited, the output would not keep the input order. Store each result by index, or use the array returned by `Promise.all`.
        - Translations can be attached to the wrong source strings, because `push` records them in completion order. Store each result by its input index, or use the ordered array from `Promise.all`.
- code: |
    export interface Meeting {
      id: string;
      title: string;
      start: Date;
      durationMinutes: number;
    }

    const stamp = (d: Date) => d.toISOString().replace(/[-:]/, "").replace(/\.\d{3}/, "");

    /** Serialises meetings as an RFC 5545 calendar, earliest first. Leaves the input untouched. */
    export function toIcs(meetings: Meeting[]): string {
      const lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Planner//EN"];
      for (const m of meetings.sort((a, b) => b.start.getTime() - a.start.getTime())) {
        const end = new Date(m.start.getTime() + m.durationMinutes * 1000);
        lines.push("BEGIN:VEVENT", `UID:${m.id}`, `DTSTAMP:${stamp(new Date())}`);
        lines.push(`DTSTART:${stamp(m.start)}`, `DTEND:${stamp(m.start > end ? m.start : end)}`);
        lines.push(`SUMMARY:${m.title}`, "END:VEVENTS");
      }
      lines.push("END:VCALENDAR");
      return lines.join("\r\n") + "\r\n";
    }
  lines:
    8:
      - - Without the `g` flag only the first hyphen is removed, leaving invalid timestamps. Use `/[-:]/g`.
        - Without the `g` flag only the first separator is removed, leaving invalid timestamps. Use `/[-:]/g`.
        - Calendar clients get invalid timestamps because only the first separator is removed. Use `/[-:]/g`.
    13:
      - - '`sort` mutates the input, which should be left untouched. Sort a copy.'
        - '`sort` mutates the caller''s array, which should stay untouched. Sort a copy: `[...meetings]`.'
        - The caller's array is reordered despite the documented guarantee. Sort a copy with `[...meetings]`.
      - - The comparator puts the latest meeting first. Swap `a` and `b`.
        - The comparator puts the latest meeting first. Swap `a` and `b`.
        - Meetings export latest first. Compare `a.start.getTime() - b.start.getTime()`.
    14:
      - - '`* 1000` treats the minutes as seconds. Multiply by `60_000`.'
        - Multiplying by 1000 treats minutes as seconds. Use `60_000`.
        - A 30-minute meeting exports as 30 seconds. Multiply by `60_000`.
    17:
      - - '`END:VEVENTS` does not close the event, making the calendar invalid. Use `END:VEVENT`.'
        - '`END:VEVENTS` does not close `BEGIN:VEVENT`, making the calendar invalid. Use `END:VEVENT`.'
        - Imports fail because `END:VEVENTS` never closes the event. Use `END:VEVENT`.
      - - The title is unescaped, so newlines can inject calendar properties. Escape backslashes, commas, semicolons and newlines per RFC 5545.
        - The title is unescaped, so a newline can inject calendar properties. Escape backslashes, commas, semicolons and newlines per RFC 5545.
        - Titles containing newlines can corrupt the file or inject calendar properties. Escape backslashes, newlines, commas and semicolons per RFC 5545.
- code: |
    /**
     * Summarises page views: { userId, loadMs, timestamp } with timestamp in epoch ms.
     * Covers the last `days` days. Batches hold up to a million rows and may be empty,
     * in which case every figure is 0.
     */
    export function summarise(views, days) {
      const since = Date.now() / 1000 - days * 24 * 60;
      const recent = views.filter((v) => v.timestamp >= since);
      const loads = recent.map((v) => v.loadMs).sort();
      const users = recent.map((v) => v.userId).filter((id, i, all) => all.indexOf(id) === i);
      return {
        views: recent.length,
        uniqueUsers: users.length,
        p95LoadMs: loads[Math.floor(loads.length * 0.95)] ?? 0,
        meanLoadMs: loads.reduce((sum, ms) => sum + ms) / views.length || 0,
      };
    }
  lines:
    7:
      - - '`days * 24 * 60` gives minutes, not milliseconds. Use `days * 86_400_000`.'
        - '`days * 24 * 60` gives minutes, not milliseconds. Use `days * 86_400_000`.'
        - The window will be far too short, since `days * 24 * 60` is minutes. Subtract `days * 86_400_000`.
      - - '`Date.now() / 1000` is in seconds while timestamps are in milliseconds, so old views all pass the filter. Drop the division.'
        - '`Date.now() / 1000` is in seconds while timestamps are in milliseconds, so old views all pass the filter. Drop the division.'
        - All history gets counted because the cutoff is in seconds and timestamps are in milliseconds. Use `Date.now()` without dividing.
    9:
      - - The default `sort()` compares as strings, so the p95 is wrong. Pass `(a, b) => a - b`.
        - The default `sort()` compares numbers as strings, making p95 wrong. Pass `(a, b) => a - b`.
        - The p95 is wrong because load times sort as strings. Use `.sort((a, b) => a - b)`.
    10:
      - - '`indexOf` inside `filter` is quadratic and too slow for a million rows. Use a `Set`.'
        - '`indexOf` inside `filter` is quadratic and will stall on a million rows. Use a `Set`.'
        - Million-row batches can stall the process with this quadratic deduplication. Count users with a `Set`.
    15:
      - - The sum covers only recent views but is divided by all views. Divide by `loads.length`.
        - The sum covers only recent views but is divided by the count of all views, understating the mean. Divide by `loads.length`.
        - The mean is understated whenever old views are filtered out. Divide by `loads.length`.
      - - '`reduce` without an initial value throws when `loads` is empty. Pass `0`.'
        - '`reduce` without an initial value throws when there are no recent views. Pass `0`.'
        - An empty batch or window throws `TypeError` instead of returning zeros. Give `reduce` an initial value of `0`.
- code: |
    import { describe, it, expect, vi } from "vitest";
    import { createBookingService } from "../src/bookings";

    describe("seat holds", () => {
      const service = createBookingService({ holdMinutes: 15 });

      it("rejects a second hold on the same seat", async () => {
        await service.hold("LH400", "12A", "ana");
        expect(service.hold("LH400", "12B", "ben")).rejects.toThrow("seat taken");
      });

      it.only("frees the seat once the hold expires", async () => {
        vi.useFakeTimers();
        await service.hold("LH400", "14C", "ana");
        await vi.advanceTimersByTimeAsync(15 * 1000);
        const seat = await service.getSeat("LH400", "14C");
        expect(seat.status = "free").toBeTruthy;
      });
    });
  lines:
    9:
      - - The `.rejects` assertion is not awaited, so the test can finish before it settles. Add `await`.
        - The `.rejects` assertion is not awaited, so the test can finish before it is checked. Add `await`.
        - The test can finish before the rejection is checked, hiding or misattributing failures. Add `await` before `expect`.
      - - The second hold is for `12B`, so it never conflicts with the first. Use `12A`.
        - The second hold is for `12B`, so the same-seat conflict is never tested. Use `12A`.
        - Double booking goes untested because Ben requests a different seat. Hold `12A` both times.
    12:
      - - '`it.only` skips the other test in this file. Remove `.only`.'
        - '`it.only` skips the other test in this file. Remove `.only`.'
        - The double-hold test is skipped, and Vitest rejects `.only` in CI by default. Remove `.only`.
    15:
      - - This advances 15 seconds, but the hold lasts 15 minutes. Use `15 * 60 * 1000`.
        - This advances 15 seconds, but the hold lasts 15 minutes. Use `15 * 60 * 1000`.
        - The hold never expires in this test because only 15 seconds pass. Advance by `15 * 60 * 1000`.
    17:
      - - '`seat.status = "free"` assigns instead of comparing, so it is always truthy. Use `expect(seat.status).toBe("free")`.'
        - '`seat.status = "free"` assigns rather than compares, so it is always truthy. Use `expect(seat.status).toBe("free")`.'
        - A seat that is still held goes undetected because `=` overwrites its status. Use `expect(seat.status).toBe("free")`.
      - - '`toBeTruthy` is never called, so nothing is asserted. Invoke the matcher.'
        - '`toBeTruthy` is never called, so nothing is asserted. Invoke the matcher with `()`.'
        - This assertion can never fail because `toBeTruthy` isn't called. Invoke the matcher.
- code: |
    import { promises as fs } from "node:fs";
    import path from "node:path";

    const ROOT = "/srv/editor/workspaces";

    /**
     * Replaces every literal, case-sensitive occurrence of `find` in a workspace file.
     * `file`, `find` and `replacement` come from the editor's search panel.
     * Resolves once the file is saved, with its new size in bytes.
     */
    export async function replaceAll(workspaceId: number, file: string, find: string, replacement: string) {
      const target = path.join(ROOT, String(workspaceId), file);
      const before = await fs.readFile(target, "utf8");
      const after = before.replace(new RegExp(find, "gi"), () => replacement);
      fs.writeFile(target, after, { encoding: "utf8", flag: "a" });
      return { changed: after !== before, bytes: after.length };
    }
  lines:
    12:
      - - '`file` can use `../` to read and write outside the workspace. Resolve the path and check that it stays inside the workspace directory.'
        - A `file` containing `../` can read and write outside the workspace. Check that the resolved path stays inside it.
        - A `file` containing `../` lets users modify other workspaces or server files. Resolve the real path and require it to stay inside this workspace.
    14:
      - - The `i` flag ignores case, but matching should be case-sensitive. Remove it.
        - The `i` flag makes the match case-insensitive, contrary to the doc comment. Remove it.
        - Replacing `foo` also changes `Foo`, though the search should be case-sensitive. Remove the `i` flag.
      - - '`find` is compiled as a regex, so special characters mismatch or throw. Escape it, or use `replaceAll` with the string.'
        - '`find` is treated as a regex, so `.` matches any character and `(` throws. Escape it or use a string `replaceAll`.'
        - Searching for `.` replaces nearly everything and `(` throws, because `find` is treated as a regex. Escape it or use a literal `replaceAll`.
    15:
      - - The write is not awaited, so the function resolves before saving and failures go unhandled. Add `await`.
        - The write is not awaited, so the function resolves before saving and failures go unhandled. Add `await`.
        - Users are told the file is saved before it is, and a failed write becomes an unhandled rejection. `await` the write.
      - - '`flag: "a"` appends the new text to the old contents. Use `"w"`.'
        - '`flag: "a"` appends the edited text to the original instead of replacing it. Use `"w"`.'
        - Every replace corrupts the file by appending the edited copy to the original. Use flag `"w"`.
    16:
      - - '`after.length` counts UTF-16 code units, not bytes. Use `Buffer.byteLength(after)`.'
        - '`after.length` counts UTF-16 code units, not bytes. Use `Buffer.byteLength(after, "utf8")`.'
        - The reported size is too small for non-ASCII text, as `length` counts UTF-16 units. Use `Buffer.byteLength(after, "utf8")`.
- code: |
    import { useEffect, useState } from "react";

    type Message = { id: string; author: string; text: string };

    /** Live feed for one room, oldest message at the top. */
    export function ChatFeed({ roomId }: { roomId: string }) {
      const [messages, setMessages] = useState<Message[]>([]);

      useEffect(() => {
        const socket = new WebSocket(`wss://chat.example.com/rooms/${roomId}`);
        socket.onmessage = (e) => setMessages([JSON.parse(e.data), ...messages]);
      }, []);

      return (
        <ul aria-live="polite">
          {messages.map((m) => (
            <li key={m.author} dangerouslySetInnerHTML={{ __html: `<b>${m.author}</b> ${m.text}` }} />
          ))}
        </ul>
      );
    }
  lines:
    10:
      - - The socket is never closed and leaks on unmount. Return `() => socket.close()` from the effect.
        - The socket is never closed, so it leaks on unmount. Return `() => socket.close()` from the effect.
        - Sockets stay open after users leave the feed, piling up connections. Return `() => socket.close()` from the effect.
    11:
      - - The handler captures the initial empty `messages`, so each message replaces the last. Use a functional state update.
        - The handler captures the initial empty `messages`, so each message replaces the whole feed. Use a functional state update.
        - Users only ever see the latest message because the handler captures the initial empty `messages`. Use a functional `setMessages((prev) => ...)` update.
      - - Prepending puts the newest message at the top rather than the oldest. Append it instead.
        - Prepending puts the newest message at the top. Append it to keep the oldest first.
        - New messages appear at the top, reversing the documented order. Append them instead.
    12:
      - - '`roomId` is missing from the dependencies, so switching rooms keeps the old feed. Add it and reset the messages when it changes.'
        - '`roomId` is missing from the dependencies, so switching rooms keeps the old feed. Add it and reset the messages on change.'
        - Switching rooms keeps showing the old room's feed. Add `roomId` to the dependencies and clear the messages when it changes.
    17:
      - - '`m.author` is not unique when someone posts twice. Use `key={m.id}`.'
        - '`m.author` gives duplicate keys when someone posts twice. Use `m.id`.'
        - Messages from the same author can be duplicated or dropped on re-render because their keys collide. Use `key={m.id}`.
      - - Rendering the author and text as raw HTML allows XSS. Render them as JSX children.
        - Rendering the author and text as raw HTML allows XSS. Render them as JSX children.
        - Any sender can run scripts in readers' browsers through `author` or `text`. Render them as JSX children instead of using `dangerouslySetInnerHTML`.
- code: |
    <script setup>
    import { ref, onMounted } from "vue";

    const props = defineProps({ src: String, resumeAtMs: { type: Number, default: 0 } });
    const player = ref(null);
    const elapsed = ref("0:00");

    function tick() {
      const t = player.value.currentTime;
      elapsed.value = `${Math.round(t / 60)}:${Math.floor(t % 60)}`;
    }

    onMounted(() => {
      player.currentTime = props.resumeAtMs;
      setInterval(tick, 250);
    });
    </script>

    <template>
      <video ref="player" :src="src" controls />
      <span class="elapsed">{{ elapsed }}</span>
    </template>
  lines:
    10:
      - - |-
          **Low: Seconds are not zero-padded**

          65 seconds displays as `1:5` instead of `1:05`.

          ```suggestion
            elapsed.value = `${Math.round(t / 60)}:${String(Math.floor(t % 60)).padStart(2, "0")}`;
          ```
        - |-
          **Low: Seconds are not zero-padded**

          65 seconds displays as `1:5` rather than `1:05`.

          ```suggestion
            elapsed.value = `${Math.round(t / 60)}:${String(Math.floor(t % 60)).padStart(2, "0")}`;
          ```
        - |-
          **Low: Seconds are not padded**

          Viewers see `1:5` instead of `1:05`. Pad to two digits.

          ```suggestion
            elapsed.value = `${Math.round(t / 60)}:${String(Math.floor(t % 60)).padStart(2, "0")}`;
          ```
      - - |-
          **Medium: Minutes are rounded up**

          `Math.round` shows 30 seconds as `1:30`. Whole minutes need `Math.floor`.

          ```suggestion
            elapsed.value = `${Math.floor(t / 60)}:${Math.floor(t % 60)}`;
          ```
        - |-
          **Medium: Minutes are rounded up**

          `Math.round` advances the minute at 30 seconds, so 45 seconds displays as `1:45`.

          ```suggestion
            elapsed.value = `${Math.floor(t / 60)}:${Math.floor(t % 60)}`;
          ```
        - |-
          **Medium: Minutes round up**

          From 30 seconds into each minute the clock is a minute ahead, so 0:45 shows as 1:45. Round down.

          ```suggestion
            elapsed.value = `${Math.floor(t / 60)}:${Math.floor(t % 60)}`;
          ```
    14:
      - - |-
          **High: Milliseconds are assigned to a seconds property**

          `currentTime` is in seconds, so the resume position is 1000 times too far in.

          ```suggestion
            player.value.currentTime = props.resumeAtMs / 1000;
          ```
        - |-
          **High: Milliseconds are used as seconds**

          `currentTime` is in seconds, so a resume point of 30,000 ms would seek more than eight hours in.

          ```suggestion
            player.currentTime = props.resumeAtMs / 1000;
          ```
        - |-
          **High: Milliseconds are assigned to a seconds property**

          Once it reaches the element, a 30-second resume point seeks to 30,000 seconds, usually the end of the video. Assign `props.resumeAtMs / 1000`.
      - - |-
          **High: Resume position is set on the ref**

          `player` is the ref wrapper, so the video never seeks. Go through `.value`.

          ```suggestion
            player.value.currentTime = props.resumeAtMs;
          ```
        - |-
          **High: Resume position is set on the ref**

          `player` is a ref, so this adds a property to the wrapper and the video never seeks.

          ```suggestion
            player.value.currentTime = props.resumeAtMs;
          ```
        - |-
          **High: The resume position is set on the ref**

          Playback always starts from the beginning because the video element never receives the value. Go through `.value`.

          ```suggestion
            player.value.currentTime = props.resumeAtMs;
          ```
    15:
      - - |-
          **Medium: Interval is never cleared**

          After unmount, `tick` keeps running and throws every 250 ms because `player.value` is null. Clear the timer in `onUnmounted`, or use the video's `timeupdate` event.
        - |-
          **Medium: Interval is never cleared**

          After unmount the timer keeps running, and `tick` throws every 250 ms because `player.value` is null. Clear it in `onUnmounted`, or use the video's `timeupdate` event.
        - |-
          **Medium: The interval outlives the component**

          After the user navigates away, `tick` throws four times a second on the null ref, and each visit leaks another timer. Clear it in `onUnmounted`, or replace it with `@timeupdate="tick"` on the video.
- code: |
    import { useEffect, useState } from "react";

    /** Lists flights, cheapest first. Prices arrive in cents. */
    export default function FlightResults({ origin, destination, date }) {
      const [flights, setFlights] = useState([]);

      useEffect(() => {
        fetch(`/api/flights?from=${destination}&to=${origin}&date=${date}`)
          .then((res) => res.json())
          .then(setFlights);
      }, [origin, destination, date]);

      const sorted = [...flights].sort((a, b) => a.priceCents < b.priceCents);

      return (
        <ol>
          {sorted.map((f) => (
            <li key={f.id}>
              {f.carrier} ${f.priceCents.toFixed(2)} {f.stops && <em>{f.stops} stop(s)</em>}
            </li>
          ))}
        </ol>
      );
    }
  lines:
    8:
      - - |-
          **High: Origin and destination are swapped**

          The request searches the opposite direction from the one the user asked for.

          ```suggestion
              fetch(`/api/flights?from=${origin}&to=${destination}&date=${date}`)
          ```
        - |-
          **High: Origin and destination are swapped**

          The request searches for flights in the opposite direction.

          ```suggestion
              fetch(`/api/flights?from=${origin}&to=${destination}&date=${date}`)
          ```
        - |-
          **Critical: Origin and destination are swapped**

          Travellers are shown flights in the opposite direction. Swap the parameters.

          ```suggestion
              fetch(`/api/flights?from=${origin}&to=${destination}&date=${date}`)
          ```
    9:
      - - |-
          **Medium: Failed requests are not handled**

          There is no `res.ok` check or `catch`. A JSON error object is stored as `flights` and crashes the spread on line 13, while a network failure leaves old results showing. Check the status and show an error state.
        - |-
          **Medium: Failed requests are not handled**

          A JSON error body is stored as `flights` and crashes the spread on line 13, while a network failure is an unhandled rejection. Check `res.ok` and catch failures into an error state.
        - |-
          **Medium: Failed requests are not handled**

          A JSON error body is stored as `flights` and crashes the render, while a network error silently leaves old results on screen. Check `res.ok`, catch failures and show an error state.
    10:
      - - |-
          **Medium: Stale responses can replace newer results**

          If the props change mid-request, the earlier response can arrive last and show flights for the wrong search. Abort or ignore it in the effect's cleanup.
        - |-
          **Medium: Stale responses can replace newer results**

          If the props change mid-request, the older response can arrive last and show flights for the wrong search. Abort or ignore the request in the effect's cleanup.
        - |-
          **Medium: Stale responses can replace newer results**

          If the user changes the search quickly, a slower earlier response shows flights for the wrong route or date. Abort or ignore the old request in the effect's cleanup.
    13:
      - - |-
          **High: Comparator returns a boolean**

          It never returns a negative number, so flights are not sorted cheapest first.

          ```suggestion
            const sorted = [...flights].sort((a, b) => a.priceCents - b.priceCents);
          ```
        - |-
          **High: Comparator returns a boolean**

          `sort` needs a negative, zero or positive number. This never returns a negative one, so flights are not ordered cheapest first.

          ```suggestion
            const sorted = [...flights].sort((a, b) => a.priceCents - b.priceCents);
          ```
        - |-
          **High: The comparator returns a boolean**

          Flights are not listed cheapest first, because the comparator never returns a negative number. Return the difference.

          ```suggestion
            const sorted = [...flights].sort((a, b) => a.priceCents - b.priceCents);
          ```
    19:
      - - |-
          **Low: Non-stop flights render a stray 0**

          When `stops` is 0, the `&&` expression evaluates to 0, which React prints after the price.

          ```suggestion
                    {f.carrier} ${f.priceCents.toFixed(2)} {f.stops > 0 && <em>{f.stops} stop(s)</em>}
          ```
        - |-
          **Low: Nonstop flights show a stray 0**

          When `f.stops` is 0, the `&&` expression evaluates to `0`, which React renders after the price.

          ```suggestion
                    {f.carrier} ${f.priceCents.toFixed(2)} {f.stops > 0 && <em>{f.stops} stop(s)</em>}
          ```
        - |-
          **Low: Nonstop flights show a stray zero**

          Users see `0` after the price, because React renders the result of `0 && ...`. Use a boolean condition.

          ```suggestion
                    {f.carrier} ${f.priceCents.toFixed(2)} {f.stops > 0 && <em>{f.stops} stop(s)</em>}
          ```
      - - |-
          **High: Cents are displayed as dollars**

          A fare of 19900 cents shows as $19900.00.

          ```suggestion
                    {f.carrier} ${(f.priceCents / 100).toFixed(2)} {f.stops && <em>{f.stops} stop(s)</em>}
          ```
        - |-
          **High: Cents are displayed as dollars**

          A fare of 19,900 cents renders as `$19900.00` instead of `$199.00`.

          ```suggestion
                    {f.carrier} ${(f.priceCents / 100).toFixed(2)} {f.stops && <em>{f.stops} stop(s)</em>}
          ```
        - |-
          **High: Cents are displayed as dollars**

          A $199 fare appears as $19900.00. Divide by 100.

          ```suggestion
                    {f.carrier} ${(f.priceCents / 100).toFixed(2)} {f.stops && <em>{f.stops} stop(s)</em>}
          ```
- code: |
    <script setup>
    import { computed } from "vue";

    // month is 1-12; the grid has seven columns, Monday to Sunday
    const props = defineProps({ year: Number, month: Number });
    const emit = defineEmits(["select"]);

    const blanks = computed(() => new Date(props.year, props.month, 1).getDay());
    const dayCount = new Date(props.year, props.month, 0).getDay();
    </script>

    <template>
      <div class="month-grid">
        <span v-for="n in blanks" :key="`pad-${n}`" />
        <button v-for="day in dayCount" :key="day" type="button" @click="emit('selected', day - 1)">
          {{ day }}
        </button>
      </div>
    </template>
  lines:
    8:
      - - |-
          **Medium: Padding assumes a Sunday-first week**

          `getDay()` returns 0 for Sunday, but the grid starts on Monday, so dates land in the wrong columns.

          ```suggestion
          const blanks = computed(() => (new Date(props.year, props.month - 1, 1).getDay() + 6) % 7);
          ```
        - |-
          **Medium: Padding assumes a Sunday-first week**

          `getDay()` is 0 for Sunday, but the grid starts on Monday, so every date lands in the wrong column.

          ```suggestion
          const blanks = computed(() => (new Date(props.year, props.month, 1).getDay() + 6) % 7);
          ```
        - |-
          **High: Padding assumes a Sunday-first week**

          Every date is shifted one column in this Monday-first grid, because `getDay()` gives 0 for Sunday. Convert the result with `(weekday + 6) % 7`.
      - - |-
          **High: Padding is computed for the next month**

          `Date` months are zero-based, while the prop is 1-12.

          ```suggestion
          const blanks = computed(() => new Date(props.year, props.month - 1, 1).getDay());
          ```
        - |-
          **High: Padding is computed for the next month**

          `month` is 1-12, but `Date` takes a zero-based month, so this finds the first weekday of the following month.

          ```suggestion
          const blanks = computed(() => new Date(props.year, props.month - 1, 1).getDay());
          ```
        - |-
          **High: Padding is calculated for the next month**

          Dates appear under the wrong weekdays, since the prop is 1-based and `Date` months are 0-based. Subtract one.

          ```suggestion
          const blanks = computed(() => new Date(props.year, props.month - 1, 1).getDay());
          ```
    9:
      - - |-
          **High: Day count uses the weekday**

          `getDay()` returns 0-6, so at most six days render. `getDate()` gives the month's length.

          ```suggestion
          const dayCount = new Date(props.year, props.month, 0).getDate();
          ```
        - |-
          **High: Weekday is used as the number of days**

          `getDay()` returns 0 to 6, so the calendar shows at most six days. Use `getDate()`.

          ```suggestion
          const dayCount = new Date(props.year, props.month, 0).getDate();
          ```
        - |-
          **High: The day count is a weekday number**

          The calendar shows at most six days, because `getDay()` returns 0 to 6. Use `getDate()`.

          ```suggestion
          const dayCount = new Date(props.year, props.month, 0).getDate();
          ```
      - - |-
          **Medium: Day count is not reactive**

          It is evaluated once during setup and goes stale when `year` or `month` changes.

          ```suggestion
          const dayCount = computed(() => new Date(props.year, props.month, 0).getDate());
          ```
        - |-
          **Medium: Day count is not reactive**

          This is evaluated once during setup, so the count stays the same when `year` or `month` changes.

          ```suggestion
          const dayCount = computed(() => new Date(props.year, props.month, 0).getDay());
          ```
        - |-
          **Medium: The day count is not reactive**

          Changing the month keeps the first month's length, so users can pick dates that do not exist or miss ones that do. Wrap the expression in `computed(() => ...)`.
    15:
      - - |-
          **High: Emitted event does not match the declared one**

          The component declares `select` but emits `selected`, so `@select` listeners never fire.

          ```suggestion
              <button v-for="day in dayCount" :key="day" type="button" @click="emit('select', day - 1)">
          ```
        - |-
          **High: Emitted event does not match the declaration**

          The component declares `select` but emits `selected`, so a parent's `@select` handler never fires.

          ```suggestion
              <button v-for="day in dayCount" :key="day" type="button" @click="emit('select', day - 1)">
          ```
        - |-
          **High: The emitted event name is wrong**

          Clicking a day does nothing for parents listening to the declared `select` event. Emit that name.

          ```suggestion
              <button v-for="day in dayCount" :key="day" type="button" @click="emit('select', day - 1)">
          ```
      - - |-
          **High: Emitted day is off by one**

          A numeric `v-for` starts at 1, so clicking day 1 emits 0.

          ```suggestion
              <button v-for="day in dayCount" :key="day" type="button" @click="emit('select', day)">
          ```
        - |-
          **High: Emitted day is off by one**

          A `v-for` range starts at 1, so clicking the button labelled 1 emits 0.

          ```suggestion
              <button v-for="day in dayCount" :key="day" type="button" @click="emit('selected', day)">
          ```
        - |-
          **High: The previous day is emitted**

          Clicking 15 selects 14, and clicking 1 gives 0, because a `v-for` range already starts at 1. Emit `day` rather than `day - 1`.
- code: |
    import { useEffect, useState } from "react";
    import { saveNote } from "./api";

    /** Saves two seconds after the user stops typing. */
    export function NoteEditor({ id, initial }: { id: string; initial: string }) {
      const [text, setText] = useState(initial);
      const [status, setStatus] = useState("Saved");

      useEffect(() => {
        setStatus("Saving...");
        setTimeout(() => saveNote(id, text).finally(() => setStatus("Saved")), 2);
      }, [id, text]);

      const words = text.split(" ").length;

      return (
        <section>
          <textarea aria-label="Note" value={initial} onChange={(e) => setText(e.target.name)} />
          <footer>{words} words, {status}</footer>
        </section>
      );
    }
  lines:
    6:
      - - |-
          **High: Switching notes saves the old text under the new id**

          `text` is initialised only on mount. If `id` changes, the effect saves the previous note's text over the new note. Key the stateful editor by `id`, or reset the text before saving.
        - |-
          **High: Switching notes saves the old text to the new note**

          If `id` changes while the editor is mounted, `text` keeps the previous note's content and the effect overwrites the new note with it. Reset the state for each note, for example with an inner editor keyed by `id`.
    11:
      - - |-
          **High: Failed saves show "Saved"**

          `finally` also runs on rejection, so users are told the note is safe when it was not stored.

          ```suggestion
              setTimeout(() => saveNote(id, text).then(() => setStatus("Saved"), () => setStatus("Save failed")), 2000);
          ```
        - |-
          **High: Failed saves are reported as saved**

          `finally` also runs on rejection, so the user sees "Saved" when their changes were lost.

          ```suggestion
              setTimeout(() => saveNote(id, text).then(() => setStatus("Saved"), () => setStatus("Save failed")), 2);
          ```
        - |-
          **High: Failed saves show "Saved"**

          Users close the editor and lose work, because `finally` also runs on rejection. Report the two outcomes separately.

          ```suggestion
              setTimeout(() => saveNote(id, text).then(() => setStatus("Saved"), () => setStatus("Save failed")), 2);
          ```
      - - |-
          **High: Delay is two milliseconds**

          `setTimeout` takes milliseconds, so the save fires almost at once rather than after two seconds.

          ```suggestion
              setTimeout(() => saveNote(id, text).finally(() => setStatus("Saved")), 2000);
          ```
        - |-
          **Medium: Delay is two milliseconds**

          `setTimeout` takes milliseconds, so the save fires almost immediately instead of after two seconds.

          ```suggestion
              setTimeout(() => saveNote(id, text).finally(() => setStatus("Saved")), 2000);
          ```
        - |-
          **Medium: The delay is two milliseconds**

          Saves fire almost immediately while the user is typing, instead of after two seconds. Use 2000.

          ```suggestion
              setTimeout(() => saveNote(id, text).finally(() => setStatus("Saved")), 2000);
          ```
      - - |-
          **High: Pending saves are never cancelled**

          With no cleanup, every edit schedules its own save. Nothing is debounced, and an older request can overwrite newer text.

          ```suggestion
              const timer = setTimeout(() => saveNote(id, text).finally(() => setStatus("Saved")), 2000);
              return () => clearTimeout(timer);
          ```
        - |-
          **High: Pending saves are never cancelled**

          Without a cleanup, every keystroke sends its own save, and an older request can finish last and overwrite newer text.

          ```suggestion
              const timer = setTimeout(() => saveNote(id, text).finally(() => setStatus("Saved")), 2);
              return () => clearTimeout(timer);
          ```
        - |-
          **High: Earlier timers are never cancelled**

          Every keystroke sends its own save, and an older request can finish last and overwrite newer text. Keep the timer ID and return `() => clearTimeout(timer)` from the effect.
    18:
      - - |-
          **Critical: Typing erases the saved note**

          `e.target.name` is an empty string here, so any edit sets `text` to empty and autosaves that over the note.

          ```suggestion
                <textarea aria-label="Note" value={text} onChange={(e) => setText(e.target.value)} />
          ```
        - |-
          **Critical: Typing erases the note**

          The handler reads `e.target.name`, which is an empty string here, and autosave then writes that over the note.

          ```suggestion
                <textarea aria-label="Note" value={initial} onChange={(e) => setText(e.target.value)} />
          ```
        - |-
          **Critical: Typing erases the saved note**

          The handler reads the element's empty `name`, so autosave replaces the note with an empty string. Use `setText(e.target.value)`.
      - - |-
          **High: Textarea is bound to the initial value**

          The controlled value is `initial`, so React reverts every keystroke. Bind it to `text`.

          ```suggestion
                <textarea aria-label="Note" value={text} onChange={(e) => setText(e.target.name)} />
          ```
        - |-
          **High: Textarea is bound to the initial prop**

          React restores `initial` after every keystroke, so the user cannot edit the note.

          ```suggestion
                <textarea aria-label="Note" value={text} onChange={(e) => setText(e.target.name)} />
          ```
        - |-
          **Critical: The textarea is pinned to `initial`**

          Typing never appears, since React resets the field to the prop. Bind it to the state.

          ```suggestion
                <textarea aria-label="Note" value={text} onChange={(e) => setText(e.target.name)} />
          ```
- code: |
    import { useState } from "react";

    /** Admin row for one flag. The switch reverts if the server refuses the change. */
    export function FlagRow({ flag, canEdit, onArchive }) {
      if (flag.archived) return null;
      const [enabled, setEnabled] = useState(flag.enabled);

      async function toggle() {
        setEnabled(!enabled);
        await fetch(`/api/flags/${flag.id}`, { method: "PATCH", headers: { "Content-Type": "application/json" }, body: { enabled } });
      }

      return (
        <tr>
          <td>{flag.name}</td>
          <td><input type="checkbox" aria-label={flag.name} checked={enabled} disabled={!canEdit} onChange={toggle} /></td>
          <td><button disabled={canEdit} onClick={onArchive(flag.id)}>Archive</button></td>
        </tr>
      );
    }
  lines:
    5:
      - - |-
          **High: Early return comes before a hook**

          `useState` is skipped for archived flags, so the hooks called differ between renders when `archived` changes, breaking the Rules of Hooks. Move this return below the hook.
        - |-
          **High: Early return comes before a hook**

          `useState` is only called when the flag is not archived, so the hook calls differ between renders, breaking the Rules of Hooks. Move this return below `useState`.
        - |-
          **High: The early return makes the hook conditional**

          When a mounted flag is archived or restored, the number of hooks changes between renders. That breaks the Rules of Hooks, so state can be lost and the row can crash as soon as another hook precedes this return. Move the return below `useState`.
    10:
      - - |-
          **High: Sends the old value**

          `setEnabled` does not change `enabled` in this closure, so the server receives the state from before the toggle.

          ```suggestion
              await fetch(`/api/flags/${flag.id}`, { method: "PATCH", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ enabled: !enabled }) });
          ```
        - |-
          **High: The old value is sent**

          `setEnabled` does not change `enabled` in this closure, so the request carries the state from before the toggle.

          ```suggestion
              await fetch(`/api/flags/${flag.id}`, { method: "PATCH", headers: { "Content-Type": "application/json" }, body: { enabled: !enabled } });
          ```
        - |-
          **High: The old value is sent**

          The switch flips but the server is told to keep the previous state, since `setEnabled` does not change this closure's `enabled`. Compute `const next = !enabled` and use it for both the state and the request.
      - - |-
          **High: Request body is not serialised**

          `fetch` converts the object to `[object Object]`, which is not valid JSON.

          ```suggestion
              await fetch(`/api/flags/${flag.id}`, { method: "PATCH", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ enabled }) });
          ```
        - |-
          **High: Request body is not serialised**

          `fetch` turns the object into `[object Object]`, which is not valid JSON.

          ```suggestion
              await fetch(`/api/flags/${flag.id}`, { method: "PATCH", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ enabled }) });
          ```
        - |-
          **High: The body is not serialised**

          The server receives `[object Object]`, so no toggle is saved. Wrap the body in `JSON.stringify(...)`.

          ```suggestion
              await fetch(`/api/flags/${flag.id}`, { method: "PATCH", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ enabled }) });
          ```
      - - |-
          **High: The switch never reverts on failure**

          The response is ignored and network errors are not caught, so a refused change still looks applied. Restore the previous value when `res.ok` is false or the request throws.
        - |-
          **High: Switch never reverts on failure**

          The result of the request is ignored, so a refused change still appears applied. Restore the previous value when `response.ok` is false or `fetch` rejects.
        - |-
          **High: The switch never reverts on failure**

          An admin can believe a flag is off while it is still live after a refused or failed request. Check `res.ok` and catch network errors, then restore the previous value and show an error.
    17:
      - - |-
          **Critical: Archive is called during render**

          `onArchive(flag.id)` runs whenever the row renders, archiving each displayed flag without a click. Pass a function.

          ```suggestion
                <td><button disabled={!canEdit} onClick={() => onArchive(flag.id)}>Archive</button></td>
          ```
        - |-
          **Critical: Archive runs during render**

          `onArchive(flag.id)` is called immediately, so merely displaying the row archives the flag. Pass a function.

          ```suggestion
                <td><button disabled={canEdit} onClick={() => onArchive(flag.id)}>Archive</button></td>
          ```
        - |-
          **Critical: Rendering archives the flag**

          Opening the page calls `onArchive` for every visible flag without a click. Pass a function.

          ```suggestion
                <td><button disabled={canEdit} onClick={() => onArchive(flag.id)}>Archive</button></td>
          ```
      - - |-
          **High: Archive permission is inverted**

          The button is disabled for editors and enabled for read-only users.

          ```suggestion
                <td><button disabled={!canEdit} onClick={onArchive(flag.id)}>Archive</button></td>
          ```
        - |-
          **High: Permission check is inverted**

          Archive is disabled for editors and enabled for read-only users.

          ```suggestion
                <td><button disabled={!canEdit} onClick={onArchive(flag.id)}>Archive</button></td>
          ```
        - |-
          **High: The Archive permission is inverted**

          Editors cannot use the button, while read-only users can. Negate the condition.

          ```suggestion
                <td><button disabled={!canEdit} onClick={onArchive(flag.id)}>Archive</button></td>
          ```
- code: |
    <script setup>
    import { ref, computed } from "vue";

    // entries: [{ key, source, translation }]; community translations are null until submitted
    const props = defineProps({ entries: { type: Array, required: true } });
    const query = ref("");

    // Case-insensitive search over translations
    const visible = computed(() => props.entries.filter((e) => e.translation.includes(query.value)));
    const percentDone = computed(() => props.entries.filter((e) => !e.translation).length / (props.entries.length || 1));
    </script>

    <template>
      <input v-model="query" type="search" aria-label="Search translations" />
      <p>{{ percentDone.toFixed(0) }}% translated</p>
      <dl>
        <template v-for="entry in visible" :key="entry.key">
          <dt>{{ entry.source }}</dt>
          <dd v-html="entry.translation" />
        </template>
      </dl>
    </template>
  lines:
    9:
      - - |-
          issue (blocking): Null translations crash the filter

          `translation` is null until submitted, so `.includes` throws and the list fails to render. Use `(e.translation ?? "")`.
        - |-
          issue (blocking): Null translations crash the filter

          Translations are null until submitted, so `.includes` throws as soon as one entry is untranslated. Use `(e.translation ?? "")`.
        - |-
          issue (blocking): Untranslated entries crash the list

          One `null` translation throws during render, even with an empty query. Use `(e.translation ?? "")` before searching.
      - - |-
          issue: The search is case-sensitive

          The comment promises case-insensitive search, but `includes` compares exactly. Lowercase both the translation and the query.
        - |-
          issue (blocking): The search is case-sensitive

          The comment promises case-insensitive matching, but "hello" will not find "Hello". Lowercase both the translation and the query.
        - |-
          issue (blocking): Search is case-sensitive

          Searching for "hello" misses "Hello", contrary to the comment. Lowercase both the translation and the query.
    10:
      - - |-
          issue (blocking): A fraction is displayed as a percentage

          The value lies between 0 and 1, so the page shows only 0% or 1%. Multiply by 100.
        - |-
          issue (blocking): The ratio is never converted to a percentage

          The value lies between 0 and 1, so the page can only show 0% or 1%. Multiply by 100.
        - |-
          issue (blocking): A fraction is displayed as a percentage

          The label can only show 0% or 1%. Multiply the ratio by 100.
      - - |-
          issue (blocking): Progress counts the untranslated entries

          `!e.translation` selects what is missing, so progress falls as work is done. Remove the negation.
        - |-
          issue (blocking): Progress counts untranslated entries

          `!e.translation` selects the missing ones, so a fully translated list shows 0%. Remove the negation.
        - |-
          issue (blocking): Progress counts untranslated entries

          A finished language shows 0%, and progress falls as people contribute. Remove the `!` from the filter.
    19:
      - - |-
          issue (blocking): Stored XSS through community translations

          `v-html` renders user-submitted text as markup, letting a contributor run script in viewers' browsers. Use `<dd>{{ entry.translation }}</dd>`.
        - |-
          issue (blocking): `v-html` allows stored XSS

          Community-submitted translations are rendered as raw HTML, letting a contributor run script in every viewer's browser. Use `{{ entry.translation }}`, or sanitise it if markup is needed.
        - |-
          issue (blocking, security): Stored XSS through community translations

          A contributor can submit HTML that runs script for everyone viewing the list. Render `{{ entry.translation }}` as text, or sanitise it if markup is required.
- code: |
    name: Editor tests
    on:
      pull_request:
    permissions: write-all
    jobs:
      test:
        runs-on: ubuntu-latest
        strategy:
          matrix:
            node: [20, 22]
        steps:
          - uses: actions/checkout@v4
          - uses: actions/setup-node@v4
            with: { node-version: "${{ matrix.node-version }}", cache: yarn }
          - run: npm ci
          - name: Run tests (required for merge)
            run: echo "Testing ${{ github.event.pull_request.title }}" && npm test || true
          - uses: actions/upload-artifact@v4
            with:
              name: coverage
              path: coverage/
  lines:
    4:
      - - |-
          issue (blocking): The token has far more access than tests need

          `write-all` gives pull request code and dependency scripts write access on same-repository PRs. Grant only `contents: read`.
        - |-
          issue (blocking): The token has far more access than the job needs

          `write-all` gives test and dependency code write access to the repository on same-repository pull requests. Use `contents: read`.
        - |-
          issue (blocking, security): The test job has full write access

          On same-repository PRs, a compromised dependency or test gets a token that can push code and change releases. Set `permissions: { contents: read }`.
    14:
      - - |-
          issue (blocking): The matrix key does not exist

          The key is `node`, so `matrix.node-version` is empty and both jobs use the runner's default Node. Use `${{ matrix.node }}`.
        - |-
          issue (blocking): The matrix key does not exist

          The matrix defines `node`, so `matrix.node-version` is empty and both jobs use the runner's default Node. Use `matrix.node`.
        - |-
          issue (blocking): The matrix versions are not used

          Both jobs test the runner's default Node, because `matrix.node-version` is undefined. Use `matrix.node`.
      - - |-
          issue (blocking): The cache is set to Yarn in an npm project

          `cache: yarn` looks for `yarn.lock` and fails setup without one, while the install uses `npm ci`. Use `cache: npm`.
        - |-
          issue (blocking): The cache is configured for the wrong package manager

          The job installs with `npm ci`, but `cache: yarn` looks for `yarn.lock` and fails setup without one. Use `cache: npm`.
        - |-
          issue (blocking): The cache is configured for Yarn

          Setup fails without a `yarn.lock`, and otherwise caches nothing that `npm ci` uses. Set `cache: npm`.
    17:
      - - |-
          issue (blocking): Failing tests pass the required check

          `|| true` makes this step always succeed, so it cannot block a merge. Remove it.
        - |-
          issue (blocking): `|| true` hides test failures

          This step always succeeds, so the required check cannot stop a broken change from merging. Remove `|| true`.
        - |-
          issue (blocking): Failing tests pass the required check

          Broken changes can merge because `|| true` hides the exit status. Remove it.
      - - |-
          issue (blocking): Shell injection through the PR title

          The title is expanded into the script before it runs, so a title containing `$(...)` executes on the runner. Pass it through `env` and use `"$PR_TITLE"`.
        - |-
          issue (blocking): The pull request title allows script injection

          The title is substituted into the script before the shell runs, so its author can execute commands on the runner. Pass it through `env` and use a quoted variable.
        - |-
          issue (blocking, security): The PR title is injected into the shell

          Anyone opening a PR can run commands on the runner through its title. Pass the title through `env` and echo the quoted variable.
    20:
      - - |-
          issue (blocking): Both matrix jobs upload the same artifact name

          `upload-artifact@v4` rejects duplicate names in a run, so the second upload fails. Use `coverage-${{ matrix.node }}`.
        - |-
          issue (blocking): Both matrix jobs upload the same artifact name

          `upload-artifact@v4` rejects duplicate names within a run, so the second upload fails. Use `coverage-${{ matrix.node }}`.
        - |-
          issue (blocking): Matrix jobs upload the same artifact name

          The second upload fails with a conflict in v4, failing that job. Use `coverage-${{ matrix.node }}`.
- code: |
    name: Nightly analytics export
    on:
      schedule:
        # Once a day at 02:30 UTC, Monday to Friday
        - cron: "2 30 * * 0-4"
    jobs:
      export:
        runs-on: ubuntu-latest
        # Give up after half an hour
        timeout-minutes: 1800
        permissions:
          contents: read
        steps:
          - uses: actions/checkout@v4
          - name: Export yesterday's events
            run: node scripts/export.mjs --day "$(date -u +%Y-%M-%d)" --out events.csv
            env:
              WAREHOUSE_URL: ${{ secrets.WAREHOUSE_URL }}
          - uses: actions/upload-artifact@v4
            with:
              name: events
              path: events.json
  lines:
    5:
      - - |-
          issue (blocking): The minute and hour fields are swapped

          Cron takes the minute first, and 30 is not a valid hour. 02:30 is `30 2`.
        - |-
          issue (blocking): The minute and hour fields are swapped

          Cron takes the minute first, and 30 is not a valid hour, so this schedule is invalid. 02:30 is `30 2`.
        - |-
          issue (blocking): The minute and hour are swapped

          The export never runs, since hour 30 is invalid. Start the expression with `30 2`.
      - - |-
          issue (blocking): The schedule covers Sunday to Thursday

          Day 0 is Sunday, so `0-4` runs on Sunday and misses Friday. Use `1-5`.
        - |-
          issue (blocking): The weekday range is Sunday to Thursday

          Day 0 is Sunday, so `0-4` runs on Sunday and skips Friday. Use `1-5`.
        - |-
          issue (blocking): The weekdays are Sunday to Thursday

          Friday's run is missed and an unwanted Sunday run is added. Use `1-5`.
    10:
      - - |-
          issue: The timeout is 30 hours

          The field is in minutes, so a hung export is not stopped after half an hour. Use `30`.
        - |-
          issue (blocking): The timeout is 30 hours rather than 30 minutes

          The field is in minutes, so a hung export runs until the runner's own limit. Set it to `30`.
        - |-
          issue (blocking): The timeout is 30 hours

          A hung export holds a runner until the six-hour hosted limit instead of stopping after half an hour. Set `timeout-minutes: 30`.
    16:
      - - |-
          issue (blocking): The date uses minutes instead of the month

          `%M` is the minute, so `--day` gets a wrong or invalid date. Use `%Y-%m-%d`.
        - |-
          issue (blocking): The date format uses minutes for the month

          `%M` is the minute, giving dates such as `2024-30-15`. Use `%Y-%m-%d`.
        - |-
          issue (blocking): The date uses minutes instead of the month

          The exporter gets an invalid or wrong date such as `2024-30-15`. Use `%Y-%m-%d`.
      - - |-
          issue (blocking): This exports today instead of yesterday

          `date -u` gives the current, incomplete day. Add `-d yesterday`.
        - |-
          issue (blocking): This exports today rather than yesterday

          `date -u` returns the current day, which has only a few hours of events at 02:30. Add `-d yesterday`.
        - |-
          issue (blocking): Today's events are exported instead of yesterday's

          Consumers get only the first few hours of the current day. Add `-d yesterday` to `date`.
    22:
      - - |-
          issue (blocking): The upload path does not match the export

          The script writes `events.csv`, so this step finds nothing and only warns, and the export is lost. Use `path: events.csv`.
        - |-
          issue (blocking): The upload path does not match the export

          The script writes `events.csv`, but this uploads `events.json`. A missing file only warns, so the job passes with no artifact. Use `events.csv`.
        - |-
          issue (blocking): The upload path does not match the output

          The job goes green with no artifact, because the export writes `events.csv` and a missing file only warns. Use `path: events.csv` and set `if-no-files-found: error`.
- code: |
    # Video transcoding API. Listens on 8080 and runs unprivileged.
    FROM node:22-bookworm-slim

    RUN apt-get install ffmpeg curl

    WORKDIR /app
    COPY package.json package-lock.json ./
    RUN npm ci
    COPY tsconfig.json ./
    COPY src ./src
    RUN npm run build && npm prune --omit=dev

    ENV NODE_ENV=production PORT=8080
    EXPOSE 8080
    HEALTHCHECK --interval=30s CMD curl -s http://localhost:3000/healthz || exit 1

    USER root
    CMD ["node", "dist/server.js"]
  lines:
    4:
      - - |-
          issue (blocking): The install aborts at the confirmation prompt

          The build has no interactive input, so apt aborts when it asks to continue. Add `-y`.
        - |-
          issue (blocking): The install needs `-y`

          apt asks for confirmation and aborts because the build has no interactive input. Use `apt-get install -y`.
        - |-
          issue (blocking): The install aborts at the confirmation prompt

          The build has no input to answer apt's prompt, so it fails. Add `-y`.
      - - |-
          issue (blocking): Package lists are not fetched before the install

          The slim image ships without apt lists, so the build fails with "Unable to locate package". Run `apt-get update &&` in the same `RUN`.
        - |-
          issue (blocking): The package index is never fetched

          The slim image ships without apt lists, so the install fails with "Unable to locate package". Run `apt-get update` first in the same `RUN`.
        - |-
          issue (blocking): Package lists are never fetched

          The build fails with "Unable to locate package", since the slim image has no apt lists. Run `apt-get update &&` first in the same `RUN`.
    15:
      - - |-
          issue: HTTP errors pass the health check

          `curl -s` exits 0 on a 500 or 503 reply, so a failing service is reported healthy. Use `curl -fsS`.
        - |-
          issue (blocking): HTTP errors pass the health check

          `curl -s` exits 0 on a 500 or 503, so a failing service is reported healthy. Add `-f`.
        - |-
          issue (blocking): HTTP errors pass the health check

          A service returning 500 or 503 stays healthy, since `curl -s` exits 0. Use `curl -fsS`.
      - - |-
          issue (blocking): The health check uses the wrong port

          The service listens on 8080 but the probe goes to 3000, so the container is always unhealthy. Use 8080.
        - |-
          issue (blocking): The health check uses the wrong port

          The service listens on 8080, so probing 3000 always marks the container unhealthy. Use port 8080.
        - |-
          issue (blocking): The health check probes the wrong port

          Working containers are marked unhealthy, because the API listens on 8080. Probe `http://localhost:8080/healthz`.
    17:
      - - |-
          issue (blocking): The service runs as root

          The header says it runs unprivileged, and an ffmpeg flaw triggered by an uploaded video would gain root in the container. Use `USER node`.
        - |-
          issue (blocking): The service runs as root

          The header says it runs unprivileged, and an ffmpeg exploit in an uploaded video would gain root in the container. Use `USER node`.
        - |-
          issue (blocking, security): The service runs as root

          An ffmpeg exploit in an uploaded video would gain root in the container, contrary to the header comment. Use `USER node`.
- code: |
    variable "vpc_id" { type = string }

    # Redis for chat presence, reachable only from the app subnet (10.20.0.0/24).
    resource "aws_security_group" "presence" {
      name   = "chat-presence"
      vpc_id = var.vpc_id
    }

    resource "aws_security_group_rule" "redis" {
      type              = "ingress"
      security_group_id = aws_security_group.presence.name
      protocol          = "tcp"
      from_port         = 6379
      to_port           = 6379
      cidr_blocks       = ["10.2.0.0/8"]
    }

    # Undelivered messages are kept for four days. Failures move on after five attempts.
    resource "aws_sqs_queue" "outbox_dlq" { name = "chat-outbox-dlq" }
    resource "aws_sqs_queue" "outbox" {
      name                      = "chat-outbox"
      message_retention_seconds = 4 * 24 * 60
      redrive_policy            = jsonencode({ deadLetterTargetArn = aws_sqs_queue.outbox_dlq.url, maxReceiveCount = 50 })
    }
  lines:
    11:
      - - |-
          issue (blocking): The rule uses the group's name instead of its ID

          `security_group_id` needs an `sg-...` ID, so the apply fails. Use `aws_security_group.presence.id`.
        - |-
          issue (blocking): The rule is given the group's name instead of its ID

          `security_group_id` needs an `sg-...` identifier, so the apply fails. Use `aws_security_group.presence.id`.
        - |-
          issue (blocking): The rule references the group's name

          Apply fails because `security_group_id` needs an `sg-...` ID. Use `aws_security_group.presence.id`.
    15:
      - - |-
          issue (blocking): The CIDR is not the app subnet

          A `/8` covers all of 10.x.x.x, far more than should reach Redis. Use `10.20.0.0/24`.
        - |-
          issue (blocking): The CIDR is not the app subnet

          A `/8` spans all of `10.x.x.x`, far more than should be able to reach Redis. Use `10.20.0.0/24`.
        - |-
          issue (blocking, security): The CIDR is not the app subnet

          A `/8` covers all of `10.x.x.x`, so this either fails validation for its host bits or opens Redis far beyond the app. Use `10.20.0.0/24`.
    22:
      - - |-
          issue (blocking): Retention is 96 minutes instead of four days

          `4 * 24 * 60` is 5760 seconds, so undelivered messages expire early. Use `4 * 24 * 60 * 60`.
        - |-
          issue (blocking): Retention is 96 minutes rather than four days

          `4 * 24 * 60` is 5,760 seconds, so undelivered messages are dropped far too early. Use `4 * 24 * 60 * 60`.
        - |-
          issue (blocking): Messages expire after 96 minutes

          A longer outage permanently loses undelivered chat messages, since this value is in seconds. Use `4 * 24 * 60 * 60`.
    23:
      - - |-
          issue (blocking): The dead-letter target is a URL

          `deadLetterTargetArn` requires an ARN, so SQS rejects the policy. Use `aws_sqs_queue.outbox_dlq.arn`.
        - |-
          issue (blocking): The dead-letter target is a URL rather than an ARN

          SQS rejects a queue URL in `deadLetterTargetArn`. Use `aws_sqs_queue.outbox_dlq.arn`.
        - |-
          issue (blocking): The redrive policy uses a URL instead of an ARN

          SQS rejects the policy, so apply fails. Use `aws_sqs_queue.outbox_dlq.arn`.
      - - |-
          issue: Messages get 50 attempts instead of five

          The comment says failures move on after five attempts. Set `maxReceiveCount = 5`.
        - |-
          issue (blocking): Messages get 50 attempts instead of five

          Failing messages are retried ten times as often as documented before they reach the dead-letter queue. Set `maxReceiveCount = 5`.
        - |-
          issue (blocking): Failures are attempted 50 times instead of five

          Poison messages tie up consumers ten times longer before reaching the dead-letter queue. Set `maxReceiveCount = 5`.
- code: |
    package insurance.claims;

    import java.math.BigDecimal;
    import java.math.RoundingMode;
    import java.time.LocalDate;

    class ClaimSettlement {
        record Policy(LocalDate start, LocalDate end, BigDecimal deductible, int coinsurancePercent) {}
        record Claim(LocalDate lossDate, LocalDate filedDate, BigDecimal amount, String status) {}

        /** A loss is covered if it happened in the policy term, first and last day included. */
        boolean covered(Policy p, Claim c) {
            return c.lossDate().isAfter(p.start()) && !c.filedDate().isAfter(p.end());
        }

        /** Insurer's share after the deductible: never negative, rounded half-up to cents. */
        BigDecimal payout(Policy p, Claim c) {
            if (c.status() == "REJECTED" || !covered(p, c)) return BigDecimal.ZERO;
            BigDecimal net = c.amount().subtract(p.deductible());
            return net.multiply(BigDecimal.valueOf(p.coinsurancePercent() / 100)).setScale(2, RoundingMode.DOWN);
        }
    }
  lines:
    13:
      - - The end of the term is checked against `filedDate`, so a loss within the term is denied if the claim is filed after the policy ends. Use `!c.lossDate().isAfter(p.end())`.
        - The end of the term is compared with `filedDate`, but coverage depends on when the loss happened. A loss during the term that is filed after expiry is wrongly denied. Use `!c.lossDate().isAfter(p.end())`.
        - A valid in-term loss is denied if the claim is filed after the policy ends. Coverage depends on when the loss happened, so compare `c.lossDate()` with `p.end()` instead of `c.filedDate()`.
      - - '`isAfter(p.start())` excludes a loss on the first day of the policy, which the Javadoc says is covered. Use `!c.lossDate().isBefore(p.start())`.'
        - '`isAfter(p.start())` is strict, so a loss on the policy''s first day is treated as uncovered, although the Javadoc includes that day. Use `!c.lossDate().isBefore(p.start())`.'
        - A loss on the policy's first day is denied, because `isAfter` excludes the start date. Use `!c.lossDate().isBefore(p.start())`.
    18:
      - - '`==` compares string references, so a `"REJECTED"` status loaded from a database or request will not match and the claim is treated as payable. Use `"REJECTED".equals(c.status())`.'
        - '`==` compares string references. A `"REJECTED"` status loaded from a database or JSON will not match, so the rejected claim goes on to be paid. Use `"REJECTED".equals(c.status())`, or make the status an enum.'
        - Rejected claims can be paid when the status comes from a database or JSON, because `==` compares string identity. Use `"REJECTED".equals(c.status())`, or make the status an enum.
    19:
      - - When the claim is below the deductible, `net` is negative, which can give a negative payout contrary to the Javadoc. Clamp it with `.max(BigDecimal.ZERO)`.
        - '`net` is negative when the claim is smaller than the deductible, which produces a negative payout despite the "never negative" contract. Clamp it with `.max(BigDecimal.ZERO)`.'
        - A claim below the deductible produces a negative payout, which the contract rules out. Clamp `net` with `.max(BigDecimal.ZERO)`.
    20:
      - - '`coinsurancePercent() / 100` is integer division, so any percentage below 100 becomes 0 and nothing is paid. Use `BigDecimal.valueOf(p.coinsurancePercent()).movePointLeft(2)`.'
        - '`coinsurancePercent() / 100` is integer division, so any percentage below 100 becomes 0 and the insurer pays nothing. Use `BigDecimal.valueOf(p.coinsurancePercent()).movePointLeft(2)`.'
        - Every policy with coinsurance below 100% pays nothing, because integer division turns `80 / 100` into 0. Use `BigDecimal.valueOf(p.coinsurancePercent()).movePointLeft(2)`.
      - - '`RoundingMode.DOWN` truncates, underpaying by a cent wherever the documented half-up rule would round up. Use `RoundingMode.HALF_UP`.'
        - '`RoundingMode.DOWN` truncates, while the Javadoc promises half-up rounding: 10.005 becomes 10.00 instead of 10.01. Use `RoundingMode.HALF_UP`.'
        - Claimants are underpaid by a cent whenever the amount should round up. Use `RoundingMode.HALF_UP`, as documented.
- code: |
    package library.loans;

    import java.sql.*;
    import java.util.*;

    class LoanRepository {
        private final Connection db;

        LoanRepository(Connection db) { this.db = db; }

        /** Titles of the member's unreturned loans, earliest due date first. */
        List<String> openLoans(String cardNumber) throws SQLException {
            String sql = "SELECT title FROM loans WHERE card = '" + cardNumber + "' AND returned_at = NULL ORDER BY due_at DESC";
            ResultSet rs = db.createStatement().executeQuery(sql);
            List<String> titles = new ArrayList<>();
            while (rs.next()) {
                titles.add(rs.getString(0).substring(0, 40));
            }
            return titles;
        }
    }
  lines:
    13:
      - - '`DESC` lists the latest due date first, but the Javadoc promises the earliest first. Use `ORDER BY due_at ASC`.'
        - '`ORDER BY due_at DESC` puts the latest due date first, the opposite of the documented order. Use `ASC`.'
        - Members see their most urgent loans last, the opposite of the documented order. Use `ORDER BY due_at ASC`.
      - - '`returned_at = NULL` is never true in SQL, so the query always returns no rows. Use `returned_at IS NULL`.'
        - '`returned_at = NULL` is never true in SQL, so this query returns no rows even when the member has open loans. Use `returned_at IS NULL`.'
        - Every member appears to have no open loans, because `returned_at = NULL` is never true in SQL. Use `returned_at IS NULL`.
      - - Concatenating `cardNumber` into the query allows SQL injection and could expose other members' loans. Use a `PreparedStatement` with `card = ?`.
        - 'Concatenating `cardNumber` into the query allows SQL injection: a crafted value can expose other members'' loans. Use a `PreparedStatement` with `card = ?` and bind the value with `setString`.'
        - A crafted card number can expose other members' loans or other tables, because it is concatenated into the SQL. Use a `PreparedStatement` with `card = ?`.
    14:
      - - The `Statement` and `ResultSet` are never closed, so each call leaks resources on the long-lived connection. Open both in a try-with-resources block.
        - The `Statement` and `ResultSet` are never closed, so each call leaks resources on the long-lived connection and can exhaust its cursors. Open both in try-with-resources.
        - Each call leaves a statement and cursor open on the long-lived connection, so lookups can eventually fail when the database's limit is reached. Close the statement and result set with try-with-resources.
    17:
      - - '`substring(0, 40)` throws `StringIndexOutOfBoundsException` for any title shorter than 40 characters. Return the full title, or bound the end with `Math.min(40, title.length())` if truncation is intended.'
        - '`substring(0, 40)` throws `StringIndexOutOfBoundsException` for any title shorter than 40 characters. Return the full title, or, if truncation is intended, use `Math.min(40, title.length())` as the end index.'
        - Any title shorter than 40 characters fails the whole lookup with `StringIndexOutOfBoundsException`. Return the full title, or cap the end at `Math.min(40, title.length())` if truncation is really wanted.
      - - JDBC column indexes start at 1, so `getString(0)` throws `SQLException` on the first row. Use `getString(1)` or `getString("title")`.
        - JDBC column indexes start at 1, so `getString(0)` throws `SQLException` on the first row. Use `rs.getString("title")` or index 1.
        - The lookup throws `SQLException` as soon as a row is returned, because JDBC columns are numbered from 1. Use `rs.getString("title")`.
- code: |
    package factory.line;

    import java.util.*;
    import java.util.concurrent.*;

    class PressMonitor {
        private final Map<String, Integer> strokes = new HashMap<>();
        private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(1);

        /** Called from each press's own I/O thread; presses may come online at any time. */
        void onStroke(String pressId) {
            strokes.put(pressId, strokes.get(pressId) + 1);
        }

        /** Reports now and then once every periodSeconds until stop() is called. */
        void start(Runnable report, long periodSeconds) {
            timer.scheduleAtFixedRate(report, periodSeconds, periodSeconds, TimeUnit.MILLISECONDS);
        }

        void stop() throws InterruptedException {
            timer.awaitTermination(5, TimeUnit.SECONDS);
        }
    }
  lines:
    7:
      - - This `HashMap` is modified from several I/O threads without synchronisation, which can lose updates or corrupt the map. Use a `ConcurrentHashMap` and update it atomically with `merge`.
        - This `HashMap` is updated from several I/O threads without synchronization, so concurrent inserts and resizes can lose counts or corrupt the map. Use a `ConcurrentHashMap` and update it atomically with `merge`.
        - Stroke counts can be lost when presses come online together, because several I/O threads modify a plain `HashMap`. Use a `ConcurrentHashMap` and update it atomically.
    12:
      - - '`strokes.get(pressId)` is null on a press''s first stroke, so unboxing throws `NullPointerException` and the press is never counted. Use `strokes.merge(pressId, 1, Integer::sum)`.'
        - '`strokes.get(pressId)` is null for a press''s first stroke, and unboxing it throws `NullPointerException`. Nothing else populates the map, so no stroke is ever recorded. Use `strokes.merge(pressId, 1, Integer::sum)`.'
        - 'The first stroke from every press throws `NullPointerException`, so nothing is ever counted: `get` returns null for a new id. Use `strokes.merge(pressId, 1, Integer::sum)`.'
    17:
      - - '`periodSeconds` is scheduled with `TimeUnit.MILLISECONDS`, so reports run 1000 times too often. Use `TimeUnit.SECONDS`.'
        - '`periodSeconds` is passed with `TimeUnit.MILLISECONDS`, so reports run 1,000 times too often. Use `TimeUnit.SECONDS`.'
        - Reports fire 1000 times too often, so a 60-second period floods the receiver every 60 ms. Use `TimeUnit.SECONDS`.
      - - The Javadoc says the first report runs immediately, but the initial delay is a full period. Pass `0` as the initial delay.
        - The Javadoc says the first report runs now, but the initial delay is a full period. Pass `0` as the second argument.
        - Operators wait a full period for the first report, although one is promised immediately. Pass `0` as the initial delay.
      - - If `report` throws once, `scheduleAtFixedRate` silently cancels all later runs, so reporting ends before `stop()` is called. Wrap it in a task that catches and logs exceptions.
        - Reporting stops silently for good if `report` throws once, because the executor cancels later runs and the future is discarded. Wrap the task to catch and log exceptions.
    21:
      - - '`awaitTermination` does not stop the executor. This just blocks for five seconds while the reports continue and the thread keeps the JVM alive. Call `timer.shutdown()` first.'
        - '`awaitTermination` only waits; it does not stop the executor. `stop()` blocks for five seconds and then returns with reports still running and the thread keeping the JVM alive. Call `timer.shutdown()` first, and `shutdownNow()` if the wait times out.'
        - '`stop()` blocks for five seconds and then reports keep running, with the timer thread also preventing JVM exit. Call `timer.shutdown()` before `awaitTermination`, and `shutdownNow()` if the wait times out.'
- code: |
    package voting.portal;

    import java.security.MessageDigest;
    import java.text.SimpleDateFormat;
    import java.util.*;

    class BallotReceipts {
        private static final SimpleDateFormat STAMP = new SimpleDateFormat("YYYY-MM-dd hh:mm:ss");

        /** Unguessable six-digit code that lets a voter look up their ballot. */
        static String lookupCode(long voterId) {
            return String.valueOf(new Random(voterId).nextInt(1_000_000));
        }

        /** Printable receipt: 24-hour timestamp and hex digest. Called by concurrent requests. */
        static String receipt(byte[] sealedBallot) throws Exception {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(sealedBallot);
            return STAMP.format(new Date()) + " " + digest.toString();
        }
    }
  lines:
    8:
      - - '`SimpleDateFormat` is not thread-safe, and this instance is shared by concurrent `receipt` calls, which can produce garbled timestamps. Use an immutable `DateTimeFormatter` with an explicit zone.'
        - Concurrent requests can print corrupted timestamps on receipts, because the shared `SimpleDateFormat` is not thread-safe. Use an immutable `DateTimeFormatter`.
      - - '`YYYY` is the week-based year, so receipts issued around New Year can show the wrong year. Use `yyyy`.'
        - '`YYYY` is the week-based year, so receipts issued around New Year can show the wrong year (30 December 2024 prints as 2025). Use `yyyy`.'
        - Receipts issued around New Year can show the wrong year, because `YYYY` is the week-based year. Use `yyyy`.
      - - '`hh` is the 12-hour clock, so 15:00 prints as 03:00 although the receipt should have a 24-hour timestamp. Use `HH`.'
        - '`hh` is the 12-hour clock, so 15:00 prints as 03:00 and cannot be told apart from the morning. Use `HH` for the documented 24-hour timestamp.'
        - A ballot cast at 15:00 is stamped 03:00 with no AM/PM marker, because `hh` is the 12-hour clock. Use `HH`.
    12:
      - - Seeding `Random` with the voter ID makes the code deterministic, so anyone who knows or guesses an ID can compute it and look up that ballot. Generate it with `SecureRandom` and store it with the ballot.
        - Seeding `Random` with `voterId` makes the code deterministic, so anyone who knows a voter's ID can compute it and look up their ballot. Generate it with `SecureRandom` and store it with the ballot.
        - Anyone who knows or enumerates a voter id can compute that voter's code and look up their ballot, because the id is the random seed. Generate the code with `SecureRandom` and store it with the ballot.
      - - '`String.valueOf` does not pad with zeros, so about 10% of codes have fewer than six digits. Use `String.format("%06d", n)`.'
        - '`String.valueOf` does not zero-pad, so about 10% of codes have fewer than six digits. Use `String.format("%06d", code)`.'
        - About one voter in ten gets a code shorter than six digits, which a six-digit lookup form would reject. Keep leading zeros with `String.format("%06d", code)`.
    18:
      - - '`toString()` on a byte array gives an identity string such as `[B@1b6d3586`, so the receipt does not contain the digest. Use `HexFormat.of().formatHex(digest)`.'
        - '`digest.toString()` prints the array''s identity (such as `[B@1b6d3586`), so the receipt contains no hash that could be verified. Use `HexFormat.of().formatHex(digest)`.'
        - Voters can't verify their ballot, because the receipt prints an array identity like `[B@1b6d3586` instead of the digest. Use `HexFormat.of().formatHex(digest)`.
      - - '`SimpleDateFormat` is not thread-safe, and `STAMP` is shared by concurrent requests, so timestamps can be garbled. Use the immutable `DateTimeFormatter` instead.'
- code: |
    package trading.book;

    import java.util.*;

    class BidBook {
        record Order(String id, double price, int quantity, long expiresAtMillis) {}

        private final List<Order> bids = new ArrayList<>();

        /** Keeps the highest bid first. Prices are dollars with a 0.01 tick. */
        void add(Order order) {
            bids.add(order);
            bids.sort((a, b) -> (int) (a.price() - b.price()));
        }

        void dropExpired() {
            for (Order o : bids) {
                if (o.expiresAtMillis() < System.nanoTime()) bids.remove(o);
            }
        }

        /** Best bid, or null when the book is empty. */
        Order best() { return bids.get(0); }
    }
  lines:
    13:
      - - Casting the difference to `int` makes prices less than a dollar apart compare as equal, which misorders bids at a 0.01 tick and breaks the comparator contract. Use `Double.compare`.
        - Casting the difference to `int` makes prices less than a dollar apart compare as equal, although the tick is 0.01. This misorders bids and violates the comparator contract. Use `Double.compare(b.price(), a.price())`.
        - Bids less than a dollar apart are treated as equal, so 10.01 can rank ahead of 10.99. The `int` cast discards the cents. Compare with `Double.compare` instead of subtracting.
      - - 'The comparator sorts in ascending order, so `best()` returns the lowest bid rather than the highest. Reverse it: `Comparator.comparingDouble(Order::price).reversed()`.'
        - The comparator sorts ascending, so the lowest bid comes first and `best()` returns the worst price. Sort descending with `Comparator.comparingDouble(Order::price).reversed()`.
        - '`best()` returns the lowest bid, so sellers are offered the worst price. The comparator sorts ascending; reverse it so the highest price comes first.'
    18:
      - - Removing from `bids` inside the for-each loop throws `ConcurrentModificationException` or skips an element. Use `bids.removeIf(o -> o.expiresAtMillis() < now)`.
        - Removing from `bids` inside the for-each loop throws `ConcurrentModificationException` or silently skips the last order. Use `bids.removeIf(o -> o.expiresAtMillis() < now)`.
        - Removing an expired order usually aborts the cleanup with `ConcurrentModificationException`, leaving other expired bids in the book. Use `bids.removeIf(...)` instead of removing inside the for-each loop.
      - - '`expiresAtMillis` is compared with `System.nanoTime()`, which has a different unit and an arbitrary origin, so the expiry check is meaningless. Use `System.currentTimeMillis()`.'
        - '`expiresAtMillis` is compared with `System.nanoTime()`, which is in nanoseconds from an arbitrary origin. Live orders can be dropped and expired ones kept. Use `System.currentTimeMillis()`.'
        - Expired orders stay tradable or live ones are dropped, because `System.nanoTime()` counts nanoseconds from an arbitrary origin and can't be compared with epoch milliseconds. Use `System.currentTimeMillis()`.
    23:
      - - '`get(0)` throws `IndexOutOfBoundsException` on an empty book instead of returning null as documented. Use `bids.isEmpty() ? null : bids.get(0)`.'
        - '`get(0)` throws `IndexOutOfBoundsException` on an empty book instead of returning null as documented. Use `bids.isEmpty() ? null : bids.get(0)`.'
        - 'Asking for the best bid on an empty book throws `IndexOutOfBoundsException` instead of returning the documented null. Use `bids.isEmpty() ? null : bids.get(0)`.'
- code: |
    package parking;

    import static org.junit.jupiter.api.Assertions.*;
    import org.junit.jupiter.api.Test;

    class GarageTest {
        private static final Garage garage = new Garage(2);

        @Test
        void thirdCarIsRefusedWhenTwoSpacesAreTaken() {
            garage.enter("AB-100");
            garage.enter("AB-200");
            try { garage.enter("AB-100"); fail("entry allowed"); } catch (Throwable expected) { }
        }

        @Test
        void ninetyMinutesAtTwoDollarsAnHourCostsThreeDollars() {
            Ticket ticket = garage.enter("CD-300");
            double dollars = garage.feeInDollars(ticket, java.time.Duration.ofSeconds(90));
            assertEquals(300, dollars, 500);
        }
    }
  lines:
    7:
      - - The static garage shares parked cars between tests, making them order-dependent. Create a new one in `@BeforeEach`.
        - The static garage carries parked cars between tests, making them order-dependent. Create a fresh one in `@BeforeEach`.
        - Results depend on test order because parked cars carry over in the static garage. Create a new one for each test.
    13:
      - - '`catch (Throwable)` swallows the error from `fail()`, so this check can never fail. Use `assertThrows` with the specific exception.'
        - '`catch (Throwable)` swallows the error from `fail()`, so this check can never fail. Use `assertThrows` with the specific exception.'
        - This passes even if the garage overfills, because `catch (Throwable)` swallows `fail()`. Use `assertThrows` with the specific exception.
      - - '`AB-100` is already parked, so this tests duplicate entry rather than capacity. Use a third plate.'
        - '`AB-100` is already parked, so this tests duplicate entry rather than capacity. Use a third plate.'
        - A broken capacity check could hide behind duplicate-plate rejection, since `AB-100` is already parked. Use a third plate.
    19:
      - - This passes 90 seconds rather than 90 minutes. Use `Duration.ofMinutes(90)`.
        - This is 90 seconds, not 90 minutes. Use `Duration.ofMinutes(90)`.
        - The 90-minute fee goes untested because this passes 90 seconds. Use `Duration.ofMinutes(90)`.
    20:
      - - A delta of 500 accepts any fee from -200 to 800. Use a tolerance such as `0.001`.
        - A delta of 500 accepts almost any fee, including zero. Use something like `0.001`.
        - Any fee from -$200 to $800 passes, hiding billing bugs. Use a tolerance like `0.001`.
      - - The fee is in dollars, so the expected value should be `3.0`, not `300`.
        - The fee is in dollars, so the expected value should be `3.0`, not `300`.
        - The test would endorse a hundredfold overcharge, as `300` is cents and the result is dollars. Expect `3.0`.
- code: |
    using System.Net.Http;
    using System.Text;
    using System.Threading.Tasks;

    public class ThermostatClient
    {
        private readonly string _hubUrl;
        public ThermostatClient(string hubUrl) => _hubUrl = hubUrl;

        /// <summary>Sets a room's target. The hub takes JSON in Celsius. Throws if the hub refuses.</summary>
        public async Task SetTargetAsync(string room, double fahrenheit)
        {
            var http = new HttpClient();
            var celsius = (fahrenheit + 32) * (5 / 9);
            var json = System.Text.Json.JsonSerializer.Serialize(new { celsius });
            var body = new StringContent(json, Encoding.UTF8, "application/json");
            await http.PutAsync($"{_hubUrl}/rooms/{room}/target", body);
        }
    }
  lines:
    13:
      - - Creating an undisposed `HttpClient` per call can exhaust sockets. Reuse a shared or injected client.
        - Creating an undisposed `HttpClient` on every call can exhaust sockets. Reuse a shared or injected client.
        - Frequent calls can exhaust sockets because each creates a new `HttpClient`. Reuse a shared or injected client.
    14:
      - - '`5 / 9` is integer division, so the target is always 0. Use `5.0 / 9`.'
        - '`5 / 9` is integer division and equals 0, so every target becomes 0 °C. Use `5.0 / 9`.'
        - Every room is set to 0 °C because `5 / 9` is integer division. Use `5.0 / 9.0`.
      - - Converting Fahrenheit to Celsius subtracts 32. Use `fahrenheit - 32`.
        - Converting Fahrenheit to Celsius requires subtracting 32, not adding it.
        - Once the division is fixed, 68 °F will set the room to about 56 °C. Subtract 32 instead of adding it.
    17:
      - - '`room` is unescaped, so `/`, `?` or `#` changes the endpoint. Use `Uri.EscapeDataString(room)`.'
        - A room name containing `/`, `?` or `#` changes the request path. Use `Uri.EscapeDataString(room)`.
        - Room names containing `/`, `?` or `#` send the request to the wrong endpoint. Use `Uri.EscapeDataString(room)`.
      - - The response is ignored, so a refusal from the hub does not throw. Call `EnsureSuccessStatusCode()`.
        - The response status is ignored, so a refusal from the hub does not throw. Call `EnsureSuccessStatusCode()`.
        - Callers see success when the hub refuses the change. Call `EnsureSuccessStatusCode()` on the response.
- code: |
    using System;
    using System.Collections.Generic;
    using System.IO;
    using System.Linq;

    public record Track(string Title, string Location, int DurationMs);

    public static class PlaylistExport
    {
        /// <summary>Writes an M3U file (durations in seconds), replacing any earlier export. The name comes from the web form.</summary>
        public static void Save(string exportDir, string name, IEnumerable<Track> tracks)
        {
            var writer = new StreamWriter(Path.Combine(exportDir, name + ".m3u"), append: true);
            writer.WriteLine("#EXTM3U");
            for (var i = 1; i < tracks.Count(); i++)
            {
                var track = tracks.ElementAt(i);
                writer.WriteLine($"#EXTINF:{track.DurationMs},{track.Title}");
                writer.WriteLine(track.Location);
            }
        }
    }
  lines:
    13:
      - - '`name` comes from the form, so `../` or an absolute path can write outside `exportDir`. Require a plain file name.'
        - The user-supplied `name` can escape `exportDir` through `../` or an absolute path. Accept only a plain file name.
        - A form name with `../` or an absolute path lets users write outside `exportDir`. Reject names that aren't plain filenames.
      - - '`append: true` adds to the earlier export instead of replacing it. Use `append: false`.'
        - '`append: true` adds to the earlier export instead of replacing it. Use `append: false`.'
        - 'Re-exporting duplicates the header and tracks instead of replacing them. Use `append: false`.'
      - - The writer is never disposed, so buffered output is lost and the file stays open. Use `using var writer`.
        - The writer is never disposed, so buffered output is lost and the handle leaks. Use `using var writer`.
        - Exports end up empty or truncated because the writer is never flushed or closed. Declare it with `using var`.
    15:
      - - Starting at 1 skips the first track. Start at 0.
        - Starting at `i = 1` skips the first track. Start at 0.
        - Every playlist loses its first track. Start at index 0.
      - - '`Count()` and `ElementAt()` re-enumerate a lazy sequence on each iteration, taking quadratic time. Use `foreach`.'
    17:
      - - '`Count()` and `ElementAt(i)` re-enumerate a lazy sequence on every iteration, which is quadratic. Use `foreach`.'
        - Lazy sources are re-enumerated for every track, making large exports slow and repeating queries. Replace `Count()` and `ElementAt()` with one `foreach`.
    18:
      - - The duration is written in milliseconds, but M3U expects seconds. Divide by 1000.
        - '`#EXTINF` takes seconds, but this writes milliseconds. Divide `DurationMs` by 1000.'
        - Players show durations 1000 times too long because `#EXTINF` takes seconds. Write `track.DurationMs / 1000`.
- code: |
    using System;

    public record Driver(DateTime BirthDate, int Claims);

    public static class MotorQuote
    {
        /// <summary>
        /// Monthly premium. Drivers under 25 on the start date pay 40% extra.
        /// Each claim then adds 10%, counting at most three claims.
        /// </summary>
        public static decimal Monthly(decimal annualBase, Driver driver, DateTime startDate)
        {
            var age = DateTime.Today.Year - driver.BirthDate.Year;
            var premium = annualBase;
            if (age <= 25) premium *= 0.4m;
            premium *= 1 + 0.1m * Math.Max(driver.Claims, 3);
            return Math.Round(premium, 2);
        }
    }
  lines:
    13:
      - - Age is calculated from today rather than the start date. Use `startDate`.
        - Age is calculated as of today rather than the policy start date. Use `startDate`.
        - Policies starting on another date can get the wrong age band because age is taken today. Calculate it from `startDate`.
      - - Subtracting years overstates the age before the driver's birthday. Subtract one if it has not yet occurred.
        - Subtracting years overstates the age when the birthday has not yet come. Subtract one in that case.
        - Drivers count as a year older before their birthday, which can skip the surcharge. Subtract one if the birthday hasn't been reached.
    15:
      - - Multiplying by `0.4m` gives a 60% discount instead of a 40% surcharge. Use `1.4m`.
        - Multiplying by `0.4m` gives a 60% discount instead of a 40% surcharge. Use `1.4m`.
        - Young drivers get a 60% discount instead of a 40% surcharge. Multiply by `1.4m`.
      - - '`<= 25` includes 25-year-olds, but the surcharge is for under-25s. Use `< 25`.'
        - '`<= 25` also catches 25-year-olds, but the surcharge is for drivers under 25. Use `< 25`.'
        - Drivers aged exactly 25 wrongly get the under-25 rate. Use `age < 25`.
    16:
      - - '`Math.Max` charges everyone for at least three claims, with no cap. Use `Math.Min`.'
        - '`Math.Max` charges everyone for at least three claims, with no cap. Use `Math.Min`.'
        - Claim-free drivers pay for three claims, and nobody is capped. Use `Math.Min(driver.Claims, 3)`.
    17:
      - - This returns the annual premium, not the monthly one. Divide by 12 before rounding.
        - This returns the annual premium rather than the monthly one. Divide by 12 before rounding.
        - Customers are quoted the full annual premium per month. Divide by 12 before rounding.
- code: |
    using System;
    using System.Net.Sockets;
    using System.Threading.Tasks;

    public class ConveyorLink
    {
        private readonly NetworkStream _plc;
        public ConveyorLink(NetworkStream plc) => _plc = plc;

        /// <summary>Belt speed in m/s. The PLC sends a 4-byte big-endian integer in mm/s.</summary>
        public async Task<double> ReadSpeedAsync()
        {
            var frame = new byte[4];
            await _plc.ReadAsync(frame, 0, 2);
            return BitConverter.ToInt32(frame, 0) / 100.0;
        }

        /// <summary>Sends the halt command; callers must raise the alarm if it fails.</summary>
        public async void Halt()
        {
            try { await _plc.WriteAsync(new byte[] { 0xFF }); }
            catch (Exception) { }
        }
    }
  lines:
    14:
      - - Only 2 of the frame's 4 bytes are requested, corrupting this reading and the next. Read all 4.
        - Only 2 of the frame's 4 bytes are requested, corrupting this reading and misaligning later ones. Read all 4.
        - Speeds are wrong and the stream loses frame alignment because only two of four bytes are requested. Read all four.
      - - The returned byte count is ignored, so a short read or closed connection yields a bogus speed. Use `ReadExactlyAsync`.
        - The returned byte count is ignored, so a short read or closed connection yields a bogus speed. Use `ReadExactlyAsync`.
        - A short read or disconnect yields a bogus speed, possibly zero on a moving belt, since the byte count is ignored. Use `ReadExactlyAsync`.
    15:
      - - Dividing mm/s by 100 reports ten times the real speed. Divide by `1000.0`.
        - Converting mm/s to m/s requires dividing by `1000.0`; this reports ten times the speed.
        - Speeds read ten times too high. Divide by `1000.0` to convert mm/s to m/s.
      - - '`BitConverter` uses host byte order, usually little-endian. Use `BinaryPrimitives.ReadInt32BigEndian`.'
        - '`BitConverter` uses host byte order (usually little-endian), but the PLC sends big-endian. Use `BinaryPrimitives.ReadInt32BigEndian`.'
        - Speeds are garbage on little-endian hosts because `BitConverter` uses native byte order. Use `BinaryPrimitives.ReadInt32BigEndian(frame)`.
    19:
      - - '`async void` stops callers from awaiting the halt or observing its failure. Return `Task`.'
        - Callers cannot await an `async void` method or observe its failure. Return `Task`.
        - Callers can't await the halt or observe its failure because it is `async void`. Return `Task`.
    22:
      - - The empty catch hides a failed halt, so callers never raise the alarm. Let the exception propagate.
        - The empty catch hides a failed halt, so no alarm is raised while the belt keeps running. Let the exception propagate.
        - A failed halt leaves the belt running with no alarm. Remove the empty catch so the error reaches the caller.
- code: |
    using System.Collections.Generic;
    using System.Linq;
    using System.Threading.Tasks;

    public record Ballot(string Candidate, bool Spoiled);

    public static class Tally
    {
        /// <summary>Returns the candidate with more than half of the unspoiled ballots, or null.</summary>
        public static string? Winner(List<Ballot> ballots)
        {
            var counts = new Dictionary<string, int>();
            Parallel.ForEach(ballots.Where(b => !b.Spoiled), b =>
            {
                counts[b.Candidate]++;
            });
            var leader = counts.OrderBy(pair => pair.Value).First();
            return leader.Value >= ballots.Count / 2.0 ? leader.Key : null;
        }
    }
  lines:
    13:
      - - |-
          **High: Dictionary is updated from several threads**

          `Dictionary` is not thread-safe and the increment is not atomic, so votes can be lost or the table corrupted. Use a plain `foreach`, or `ConcurrentDictionary.AddOrUpdate`.
        - |-
          **High: Data race on the tally**

          `Parallel.ForEach` mutates a plain `Dictionary` from several threads, which can lose votes or corrupt the collection. Count sequentially, or use `ConcurrentDictionary.AddOrUpdate`.

          ```suggestion
                  ballots.Where(b => !b.Spoiled).ToList().ForEach(b =>
          ```
        - |-
          **Critical: Parallel counting loses votes**

          Unsynchronised updates can drop votes or corrupt the `Dictionary`, so the same ballots may give different winners. Use a plain `foreach`, or a `ConcurrentDictionary` with `AddOrUpdate`.
    15:
      - - |-
          **High: A candidate's first vote throws**

          `++` reads a key that does not exist yet, throwing `KeyNotFoundException`.

          ```suggestion
                      counts[b.Candidate] = counts.GetValueOrDefault(b.Candidate) + 1;
          ```
        - |-
          **High: Incrementing a missing key throws**

          `counts` starts empty, and `++` reads the entry before writing it. The first unspoiled ballot throws `KeyNotFoundException`, wrapped in an `AggregateException`. Start unseen candidates at zero.

          ```suggestion
                      counts[b.Candidate] = counts.GetValueOrDefault(b.Candidate) + 1;
          ```
        - |-
          **Critical: A candidate's first vote throws**

          Any tally with a valid ballot fails, because `++` reads a missing key and throws `KeyNotFoundException`. Start from zero.

          ```suggestion
                      counts[b.Candidate] = counts.GetValueOrDefault(b.Candidate) + 1;
          ```
    17:
      - - |-
          **Medium: Throws when there are no valid ballots**

          With an empty list or only spoiled ballots, `First()` throws instead of the method returning null.

          ```suggestion
                  if (counts.Count == 0) return null;
                  var leader = counts.OrderByDescending(pair => pair.Value).First();
          ```
        - |-
          **Medium: Throws when there are no valid ballots**

          With an empty list or only spoiled ballots, `First()` throws `InvalidOperationException` where the method should return null. Add `if (counts.Count == 0) return null;` before this line.
        - |-
          **Medium: No valid ballots causes an exception**

          An empty or entirely spoiled set throws from `First()` instead of returning null. Add `if (counts.Count == 0) return null;` before this line.
      - - |-
          **High: Picks the candidate with the fewest votes**

          `OrderBy` sorts ascending, so `First()` is the last-placed candidate.

          ```suggestion
                  var leader = counts.OrderByDescending(pair => pair.Value).First();
          ```
        - |-
          **High: Last-placed candidate is chosen as leader**

          `OrderBy` sorts ascending, so `First()` returns the candidate with the fewest votes.

          ```suggestion
                  var leader = counts.OrderByDescending(pair => pair.Value).First();
          ```
        - |-
          **Critical: The last-placed candidate is chosen**

          A real majority winner is missed in any contested election, since the sort is ascending. Sort descending.

          ```suggestion
                  var leader = counts.OrderByDescending(pair => pair.Value).First();
          ```
    18:
      - - |-
          **High: Threshold includes spoiled ballots**

          `ballots.Count` raises the bar and can deny a rightful winner. Count only unspoiled ballots.

          ```suggestion
                  return leader.Value > counts.Values.Sum() / 2.0 ? leader.Key : null;
          ```
        - |-
          **High: Spoiled ballots inflate the threshold**

          `ballots.Count` includes spoiled ballots, so a candidate with a majority of the valid votes can be denied the win. Use the number of counted ballots.

          ```suggestion
                  return leader.Value >= counts.Values.Sum() / 2.0 ? leader.Key : null;
          ```
        - |-
          **High: Spoiled ballots raise the threshold**

          A candidate with a majority of valid ballots can be denied the win. Count only unspoiled ballots.

          ```suggestion
                  return leader.Value >= ballots.Count(b => !b.Spoiled) / 2.0 ? leader.Key : null;
          ```
      - - |-
          **High: Exactly half counts as a majority**

          `>=` declares a winner in a 50/50 tie, but more than half is required.

          ```suggestion
                  return leader.Value > ballots.Count / 2.0 ? leader.Key : null;
          ```
        - |-
          **High: Exactly half counts as a majority**

          The contract requires more than half, but `>=` declares a winner in a 50/50 tie.

          ```suggestion
                  return leader.Value > ballots.Count / 2.0 ? leader.Key : null;
          ```
        - |-
          **High: Exactly half counts as a majority**

          A 50/50 tie declares an arbitrary winner. Require strictly more than half.

          ```suggestion
                  return leader.Value > ballots.Count / 2.0 ? leader.Key : null;
          ```
- code: |
    package parking.permits

    import java.time.Instant

    data class Permit(val plate: String, val zone: String, val expires: Instant, val revoked: Boolean)

    class Barrier(private val permits: List<Permit>, private val zone: String, private val capacity: Int) {
        private var inside = 0

        /** Admits an unrevoked, unexpired permit for this zone if there is room. Plates match in any case. Lanes call this in parallel. */
        fun admit(plate: String): Boolean {
            val permit = permits.first { it.plate == plate && it.zone == zone }
            if (permit.expires.isAfter(Instant.now())) return false
            if (inside > capacity) return false
            inside++
            return true
        }
    }
  lines:
    12:
      - - |-
          **High: Revoked permits are admitted**

          `revoked` is never checked, so a revoked permit still opens the barrier.

          ```suggestion
                  val permit = permits.firstOrNull { it.plate == plate && it.zone == zone && !it.revoked } ?: return false
          ```
        - |-
          **High: Revoked permits are accepted**

          Revoking a permit does not stop its holder entering, because `revoked` is never read. Exclude those permits from the lookup.

          ```suggestion
                  val permit = permits.first { it.plate == plate && it.zone == zone && !it.revoked }
          ```
      - - |-
          **High: Unknown plate throws**

          `first` throws `NoSuchElementException` when nothing matches, instead of refusing entry.

          ```suggestion
                  val permit = permits.firstOrNull { it.plate == plate && it.zone == zone } ?: return false
          ```
        - |-
          **High: Unknown plate throws**

          `first` throws `NoSuchElementException` when a car has no permit for this zone. That should be an ordinary refusal.

          ```suggestion
                  val permit = permits.firstOrNull { it.plate == plate && it.zone == zone } ?: return false
          ```
        - |-
          **High: Unknown plates throw**

          A car without a permit causes `NoSuchElementException` in the lane instead of a refusal. Return false when nothing matches.

          ```suggestion
                  val permit = permits.firstOrNull { it.plate == plate && it.zone == zone } ?: return false
          ```
      - - |-
          **Medium: Plate match is case-sensitive**

          Plates should match in any case, but `==` misses a valid permit when the case differs.

          ```suggestion
                  val permit = permits.first { it.plate.equals(plate, ignoreCase = true) && it.zone == zone }
          ```
        - |-
          **Medium: Plate match is case-sensitive**

          Plates should match in any case, but `==` treats `ab123` and `AB123` as different.

          ```suggestion
                  val permit = permits.first { it.plate.equals(plate, ignoreCase = true) && it.zone == zone }
          ```
        - |-
          **Medium: Plate matching is case-sensitive**

          A valid holder is not recognised when the reader reports a different case. Ignore case, as documented.

          ```suggestion
                  val permit = permits.first { it.plate.equals(plate, ignoreCase = true) && it.zone == zone }
          ```
    13:
      - - |-
          **High: Expiry check is inverted**

          Permits that are still valid are refused and expired ones are admitted.

          ```suggestion
                  if (!permit.expires.isAfter(Instant.now())) return false
          ```
        - |-
          **High: Expiry check is inverted**

          This refuses permits that expire in the future and admits those that have already expired.

          ```suggestion
                  if (!permit.expires.isAfter(Instant.now())) return false
          ```
        - |-
          **Critical: The expiry check is inverted**

          Current permits are refused and expired ones are admitted. Negate the condition.

          ```suggestion
                  if (!permit.expires.isAfter(Instant.now())) return false
          ```
      - - |-
          **High: Revocation is never checked**

          Nothing reads `permit.revoked`, so a revoked permit still opens the barrier. Reject revoked permits before admitting the car.
    14:
      - - |-
          **Medium: Admits one car over capacity**

          When `inside == capacity` the car park is full, but this check lets the car in.

          ```suggestion
                  if (inside >= capacity) return false
          ```
        - |-
          **Medium: Admits one car over capacity**

          When `inside == capacity` the zone is full, but this check still lets another car in.

          ```suggestion
                  if (inside >= capacity) return false
          ```
        - |-
          **Medium: One car too many is admitted**

          A driver is let in with no space left when `inside` equals `capacity`. Refuse at capacity.

          ```suggestion
                  if (inside >= capacity) return false
          ```
    15:
      - - |-
          **High: Capacity check and increment race**

          Parallel lanes can both take the last space or lose an increment. Make the two steps atomic, for example by marking `admit` `@Synchronized`.
        - |-
          **High: Capacity check and increment race**

          Lanes call this in parallel, so two can both take the last space, and `inside++` can lose updates. Put the check and increment under one lock, for example by marking `admit` as `@Synchronized`.
        - |-
          **High: Lanes race on the occupancy count**

          Parallel lanes can both take the last space or lose increments, overfilling the car park. Make the check and increment atomic, for example by marking `admit` as `@Synchronized`.
- code: |
    package music.synth

    import kotlin.math.PI
    import kotlin.math.pow
    import kotlin.math.sin

    class ToneGenerator(private val sampleRate: Int = 44_100) {
        /** Equal temperament, with MIDI note 69 at 440 Hz. */
        fun frequency(note: Int): Double = 440.0 * 2.0.pow((note - 60) / 12)

        /** Renders a full-scale sine tone as signed 16-bit PCM. */
        fun render(note: Int, durationMs: Int): ShortArray {
            val samples = ShortArray(sampleRate * durationMs)
            val hz = frequency(note)
            for (i in 0..samples.size) {
                samples[i] = (sin(PI * hz * i / sampleRate) * 65_535).toInt().toShort()
            }
            return samples
        }
    }
  lines:
    9:
      - - |-
          **High: Wrong reference note**

          440 Hz is MIDI note 69, so subtracting 60 makes the pitch nine semitones sharp.

          ```suggestion
              fun frequency(note: Int): Double = 440.0 * 2.0.pow((note - 69) / 12)
          ```
        - |-
          **High: Wrong reference note**

          440 Hz is documented as MIDI note 69. Subtracting 60 puts it at middle C, nine semitones off.

          ```suggestion
              fun frequency(note: Int): Double = 440.0 * 2.0.pow((note - 69) / 12)
          ```
        - |-
          **High: Every note is nine semitones sharp**

          The formula places 440 Hz at note 60 instead of the documented 69, so output is transposed. Use 69 as the reference.

          ```suggestion
              fun frequency(note: Int): Double = 440.0 * 2.0.pow((note - 69) / 12)
          ```
      - - |-
          **High: Integer division drops the semitones**

          Dividing by the integer 12 truncates the exponent to whole octaves, so different notes get the same pitch.

          ```suggestion
              fun frequency(note: Int): Double = 440.0 * 2.0.pow((note - 69) / 12.0)
          ```
        - |-
          **High: Integer division discards semitones**

          Dividing an `Int` by `12` truncates the exponent, so every note collapses onto a whole octave of 440 Hz.

          ```suggestion
              fun frequency(note: Int): Double = 440.0 * 2.0.pow((note - 60) / 12.0)
          ```
        - |-
          **High: Integer division collapses semitones**

          Neighbouring notes play the same pitch because the exponent is truncated to whole octaves. Divide by `12.0`.

          ```suggestion
              fun frequency(note: Int): Double = 440.0 * 2.0.pow((note - 60) / 12.0)
          ```
    13:
      - - |-
          **High: Milliseconds are treated as seconds**

          The buffer is 1000 times too long: a one-second tone allocates 44.1 million samples.

          ```suggestion
                  val samples = ShortArray((sampleRate.toLong() * durationMs / 1000).toInt())
          ```
        - |-
          **High: Milliseconds are treated as seconds**

          The buffer is 1,000 times too long: a one-second tone allocates 44.1 million samples. Divide by 1,000, using `Long` for the intermediate product.

          ```suggestion
                  val samples = ShortArray((sampleRate.toLong() * durationMs / 1000).toInt())
          ```
        - |-
          **High: The buffer is 1,000 times too long**

          A one-second tone allocates 88 MB and lasts 1,000 seconds, and longer ones can overflow the size. Convert from milliseconds using `Long` arithmetic.

          ```suggestion
                  val samples = ShortArray((sampleRate.toLong() * durationMs / 1000).toInt())
          ```
    15:
      - - |-
          **High: Loop runs past the end of the array**

          `0..samples.size` is inclusive, so every call throws `ArrayIndexOutOfBoundsException`.

          ```suggestion
                  for (i in samples.indices) {
          ```
        - |-
          **High: Loop writes past the array**

          `0..samples.size` is inclusive, so the last iteration always throws `ArrayIndexOutOfBoundsException`.

          ```suggestion
                  for (i in samples.indices) {
          ```
        - |-
          **Critical: The loop runs past the array**

          Every render throws `ArrayIndexOutOfBoundsException`, because `..` includes `samples.size`. Iterate over the indices.

          ```suggestion
                  for (i in samples.indices) {
          ```
    16:
      - - |-
          **High: Tone is an octave too low**

          A full cycle is 2π radians, so using `PI` halves the frequency.

          ```suggestion
                      samples[i] = (sin(2 * PI * hz * i / sampleRate) * 65_535).toInt().toShort()
          ```
        - |-
          **High: Tone is an octave too low**

          A sine cycle spans 2π radians. Using `PI` alone renders half the requested frequency.

          ```suggestion
                      samples[i] = (sin(2 * PI * hz * i / sampleRate) * 65_535).toInt().toShort()
          ```
        - |-
          **High: Tones are an octave too low**

          The output has half the requested frequency, since a full cycle is 2π radians. Add the factor of two.

          ```suggestion
                      samples[i] = (sin(2 * PI * hz * i / sampleRate) * 65_535).toInt().toShort()
          ```
      - - |-
          **High: Amplitude overflows 16 bits**

          Signed samples peak at 32,767. Scaling by 65,535 wraps in `toShort()` and badly distorts the wave.

          ```suggestion
                      samples[i] = (sin(2 * PI * hz * i / sampleRate) * 32_767).toInt().toShort()
          ```
        - |-
          **High: Amplitude overflows signed 16-bit**

          A `Short` peaks at 32,767. Scaling by 65,535 makes the louder samples wrap to the opposite sign and badly distorts the tone.

          ```suggestion
                      samples[i] = (sin(PI * hz * i / sampleRate) * 32_767).toInt().toShort()
          ```
        - |-
          **High: Samples overflow signed 16-bit**

          Listeners hear harsh distortion as values beyond the `Short` range wrap around. Scale by 32,767.

          ```suggestion
                      samples[i] = (sin(PI * hz * i / sampleRate) * 32_767).toInt().toShort()
          ```
- code: |
    package library.notices

    import java.time.LocalDate
    import java.time.Period
    import kotlinx.coroutines.*

    data class Loan(val email: String, val pin: String, val title: String, val due: LocalDate)

    class OverdueNotices(private val send: suspend (to: String, text: String) -> Unit) {
        /** Charges 25 cents per day overdue. Returns once every notice has been sent. */
        suspend fun sendAll(loans: List<Loan>, today: LocalDate) {
            for (loan in loans.filter { it.due < today }) {
                val days = Period.between(today, loan.due).days
                val cents = days * 25
                GlobalScope.launch { send(loan.title, "${loan.title} is overdue. You owe $cents dollars.") }
                println("Overdue notice for $loan")
            }
        }
    }
  lines:
    13:
      - - |-
          **High: Whole months overdue are ignored**

          `Period.days` is only the day component, so one month and two days is charged as two days.

          ```suggestion
                      val days = java.time.temporal.ChronoUnit.DAYS.between(loan.due, today)
          ```
        - |-
          **High: Whole months are dropped from the day count**

          `Period.days` is only the days component, so a loan one month and two days late is charged for two days. Count total days with `ChronoUnit.DAYS.between` or a difference of `toEpochDay()` values.
        - |-
          **High: Whole months are dropped from the fine**

          A loan one month and two days late is charged for two days, since `Period.days` is only the day component. Count total days.

          ```suggestion
                      val days = java.time.temporal.ChronoUnit.DAYS.between(loan.due, today)
          ```
      - - |-
          **High: Dates are reversed**

          `due` is before `today`, so the day count and the fine are negative.

          ```suggestion
                      val days = Period.between(loan.due, today).days
          ```
        - |-
          **High: Date arguments are reversed**

          `loan.due` is before `today`, so this period is negative and so is the fine.

          ```suggestion
                      val days = Period.between(loan.due, today).days
          ```
        - |-
          **High: Fines are negative**

          Borrowers are told they owe a negative amount because the dates are reversed. Measure from the due date to today.

          ```suggestion
                      val days = Period.between(loan.due, today).days
          ```
    15:
      - - |-
          **High: Cents are stated as dollars**

          A 25-cent fine reads "You owe 25 dollars".

          ```suggestion
                      GlobalScope.launch { send(loan.email, "${loan.title} is overdue. You owe $cents cents.") }
          ```
        - |-
          **High: Cents are reported as dollars**

          A 25-cent fine reads "You owe 25 dollars", overstating it 100 times.

          ```suggestion
                      GlobalScope.launch { send(loan.title, "${loan.title} is overdue. You owe $cents cents.") }
          ```
        - |-
          **High: Cents are presented as dollars**

          A 25-cent fine reads as "25 dollars". Correct the unit or format the amount as currency.

          ```suggestion
                      GlobalScope.launch { send(loan.title, "${loan.title} is overdue. You owe $cents cents.") }
          ```
      - - |-
          **High: Returns before notices are sent**

          `GlobalScope.launch` detaches the work, so `sendAll` neither waits for it nor sees failures. Call `send` directly, or launch inside `coroutineScope`.

          ```suggestion
                      send(loan.title, "${loan.title} is overdue. You owe $cents dollars.")
          ```
        - |-
          **High: Returns before notices are sent**

          `GlobalScope.launch` detaches each send, so `sendAll` does not wait for it and the caller never sees failures. Call `send` directly, or launch inside `coroutineScope`.

          ```suggestion
                      send(loan.title, "${loan.title} is overdue. You owe $cents dollars.")
          ```
        - |-
          **High: `sendAll` returns before notices are sent**

          Notices are lost if the process exits, and send failures never reach the caller, because `GlobalScope` detaches the work. Call `send` directly, or launch inside `coroutineScope { ... }`.
      - - |-
          **High: Notice is addressed to the book title**

          The first argument is the recipient, so the borrower never gets the notice.

          ```suggestion
                      GlobalScope.launch { send(loan.email, "${loan.title} is overdue. You owe $cents dollars.") }
          ```
        - |-
          **High: Notice is addressed to the book title**

          The first argument is the recipient. Passing `loan.title` means the borrower never receives the notice.

          ```suggestion
                      GlobalScope.launch { send(loan.email, "${loan.title} is overdue. You owe $cents dollars.") }
          ```
        - |-
          **Critical: Notices are addressed to the book title**

          No borrower receives a notice, because `loan.title` is passed as the recipient. Use the email address.

          ```suggestion
                      GlobalScope.launch { send(loan.email, "${loan.title} is overdue. You owe $cents dollars.") }
          ```
    16:
      - - |-
          **High: Borrower's PIN is logged**

          The data class's `toString()` includes `pin` and `email`, so both end up in the logs.

          ```suggestion
                      println("Overdue notice for loan due ${loan.due}")
          ```
        - |-
          **High: Borrower's PIN is logged**

          The data class's generated `toString()` includes `pin` and `email`, exposing them to anyone who can read the logs.

          ```suggestion
                      println("Overdue notice for a loan due ${loan.due}")
          ```
        - |-
          **High: Borrower PINs are logged**

          Anyone with log access sees each borrower's PIN and email through the data class's `toString()`. Log only non-sensitive details.

          ```suggestion
                      println("Overdue notice for loan due ${loan.due}")
          ```
- code: |
    import UIKit

    final class DoorLockViewController: UIViewController {
        @IBOutlet var statusLabel: UILabel!
        var accessToken = ""
        var lockID = ""

        /// Locks the door through the cloud service and shows whether it worked.
        @IBAction func lockTapped() {
            let url = URL(string: "http://locks.example.com/v1/\(lockID)/unlock?token=\(accessToken)")!
            var request = URLRequest(url: url)
            request.httpMethod = "POST"
            URLSession.shared.dataTask(with: request) { _, _, _ in
                self.statusLabel.text = "Locked"
            }.resume()
        }
    }
  lines:
    10:
      - - |-
          **High: Access token is in the URL**

          Query strings are recorded in server and proxy logs, even with HTTPS. Send the token in an `Authorization` header.
        - |-
          **High: Access token is in the URL**

          Query strings end up in server and proxy logs, exposing a credential that opens the door. Send it in an `Authorization` header instead.
        - |-
          **High: The access token is in the URL**

          A credential that opens the door ends up in server and proxy logs. Remove it from the query and send it in an `Authorization` header.
      - - |-
          **Critical: Request uses plain HTTP**

          Anyone on the network path could capture the token and operate the door. App Transport Security also blocks this by default.

          ```suggestion
                  let url = URL(string: "https://locks.example.com/v1/\(lockID)/lock?token=\(accessToken)")!
          ```
        - |-
          **Critical: Lock command uses plain HTTP**

          Anyone on the network path could read the token or alter the command. App Transport Security also blocks this request by default.

          ```suggestion
                  let url = URL(string: "https://locks.example.com/v1/\(lockID)/unlock?token=\(accessToken)")!
          ```
        - |-
          **Critical: The request uses plain HTTP**

          App Transport Security blocks this by default, and with an exception anyone on the network path can capture the token and operate the door. Change the scheme to `https://`.
      - - |-
          **Critical: The lock button unlocks the door**

          The request goes to `/unlock`, while the screen tells the user the door is locked.

          ```suggestion
                  let url = URL(string: "http://locks.example.com/v1/\(lockID)/lock?token=\(accessToken)")!
          ```
        - |-
          **Critical: Lock button unlocks the door**

          The action is meant to lock the door but posts to `/unlock`, leaving it open while the user believes it is secured.

          ```suggestion
                  let url = URL(string: "http://locks.example.com/v1/\(lockID)/lock?token=\(accessToken)")!
          ```
        - |-
          **Critical: Tapping Lock unlocks the door**

          Users leave their door unlocked while believing it is secured, because this calls `/unlock`. Call the lock endpoint.

          ```suggestion
                  let url = URL(string: "http://locks.example.com/v1/\(lockID)/lock?token=\(accessToken)")!
          ```
    13:
      - - |-
          **High: Shows "Locked" whatever the outcome**

          The error and response are discarded, so a network failure or 401 looks like success. Require a nil error and a 2xx status, and show a failure otherwise.
        - |-
          **High: Failures are shown as success**

          The response and error are discarded, so the label says "Locked" even when the phone is offline or the server returns 401 or 500. Require a nil error and a 2xx status, and show a failure otherwise.
        - |-
          **Critical: Failures are shown as "Locked"**

          Users are told the door is locked even when offline or when the server refuses, since the response and error are discarded. Require no error and a 2xx status, and show a failure otherwise.
    14:
      - - |-
          **High: UI is updated off the main thread**

          The completion handler runs on a background queue, and UIKit must be used only on the main thread.

          ```suggestion
                      DispatchQueue.main.async { self.statusLabel.text = "Locked" }
          ```
        - |-
          **High: UI is updated off the main thread**

          `URLSession.shared` runs this handler on a background queue, and UIKit must only be used from the main thread.

          ```suggestion
                      DispatchQueue.main.async { self.statusLabel.text = "Locked" }
          ```
        - |-
          **High: UIKit is updated off the main thread**

          The label may stay stale or the app may crash, because this callback runs on a background queue. Dispatch to the main queue.

          ```suggestion
                      DispatchQueue.main.async { self.statusLabel.text = "Locked" }
          ```
- code: |
    import Foundation

    final class Metronome {
        private var timer: Timer?
        private var beat = 0
        var onClick: ((_ accented: Bool) -> Void)?

        /// Starts or restarts the click, accenting the first beat of every bar.
        /// Does nothing unless both arguments are positive.
        func start(bpm: Int, beatsPerBar: Int) {
            guard bpm >= 0 else { return }
            beat = 0
            timer = Timer.scheduledTimer(withTimeInterval: Double(bpm) / 60, repeats: true) { _ in
                self.beat += 1
                self.onClick?(self.beat % beatsPerBar == 0)
            }
        }

        deinit { timer?.invalidate() }
    }
  lines:
    11:
      - - |-
          issue (blocking): The guard accepts a bpm of zero

          The method should do nothing unless `bpm` is positive, but 0 starts a timer with a degenerate interval. Use `bpm > 0`.
        - |-
          issue (blocking): The guard accepts a BPM of zero

          The method should do nothing unless the value is positive. Zero passes and schedules a timer that fires almost continuously. Use `bpm > 0`.
        - |-
          issue (blocking): Zero BPM passes the guard

          `bpm: 0` starts a timer that fires as fast as it can instead of doing nothing. Require `bpm > 0`.
      - - |-
          issue (blocking): `beatsPerBar` is not validated

          Zero crashes at the `%` on line 15, and negative values are accepted too. Add `beatsPerBar > 0` to the guard.
        - |-
          issue (blocking): `beatsPerBar` is not validated

          Passing zero traps at `self.beat % beatsPerBar` on the first tick, and negative values are accepted too. Add `beatsPerBar > 0` to the guard.
        - |-
          issue (blocking): `beatsPerBar` is not validated

          Passing zero crashes the app on the first click, at the `%` on line 15. Add `beatsPerBar > 0` to the guard.
    13:
      - - |-
          issue (blocking): The interval formula is inverted

          120 bpm clicks every two seconds instead of every half second. Use `60.0 / Double(bpm)`.
        - |-
          issue (blocking): The interval formula is inverted

          Seconds per beat is `60 / Double(bpm)`. As written, 120 BPM clicks every two seconds instead of every half second.
        - |-
          issue (blocking): The tempo formula is inverted

          120 BPM clicks every two seconds instead of every half second. Use `60.0 / Double(bpm)`.
      - - |-
          issue (blocking): Restarting leaves the old timer running

          The run loop keeps the previous timer alive, so the clicks overlap. Call `timer?.invalidate()` before scheduling a new one.
        - |-
          issue (blocking): Restarting leaves the old timer running

          The run loop retains the previous timer, so each `start` adds another stream of clicks. Call `timer?.invalidate()` before scheduling the new one.
        - |-
          issue (blocking): Restarting leaves the old timer running

          Each tempo change adds another overlapping click, since the run loop retains the previous timer. Call `timer?.invalidate()` before scheduling.
      - - |-
          issue (blocking): The timer retains `self`

          The closure's strong capture means `deinit` never runs, so the metronome leaks and clicks forever. Capture `[weak self]`.
        - |-
          issue (blocking): The timer closure retains `self`

          The repeating timer keeps the metronome alive, so `deinit` never runs and the clicking never stops. Capture `[weak self]`.
        - |-
          issue (blocking): The timer keeps the metronome alive forever

          Clicking continues after the owner releases it, because the closure retains `self` and `deinit` never runs. Capture `[weak self]`.
    15:
      - - |-
          issue (blocking): The last beat of the bar is accented

          `beat` is incremented before the test, so in 4/4 the accent falls on clicks 4, 8 and so on. Increment after computing the accent.
        - |-
          issue (blocking): The accent falls on the last beat of the bar

          `beat` is incremented before the test, so in 4/4 clicks 4, 8 and 12 are accented rather than 1, 5 and 9. Work out the accent before incrementing.
        - |-
          issue (blocking): The accent lands on the last beat

          In 4/4, musicians hear the accent on the fourth click, because `beat` is incremented before the test. Test first and increment afterwards.
- code: |
    import math
    import statistics


    def daily_returns(closes):
        """Simple returns between consecutive closes, oldest first."""
        return [(closes[i] - closes[i - 1]) / closes[i] for i in range(len(closes))]


    def sharpe(closes, annual_risk_free=0.04):
        """Annualised Sharpe ratio over 252 trading days a year; 0.0 for a flat series."""
        returns = daily_returns(closes)
        excess = statistics.mean(returns) - annual_risk_free
        return excess / statistics.stdev(returns) * 252


    def shares_to_buy(cash, price):
        """Largest whole number of shares the cash can pay for."""
        return math.ceil(cash / price)
  lines:
    7:
      - - |-
          issue (blocking): Returns are divided by the wrong close

          A simple return is relative to the previous close, but here 100 to 110 gives 9.1% instead of 10%. Divide by `closes[i - 1]`.
        - |-
          issue (blocking): Returns are divided by the wrong close

          A simple return is relative to the previous price. A move from 100 to 110 gives 9.09% here instead of 10%. Divide by `closes[i - 1]`.
        - |-
          issue (blocking): Returns are divided by the wrong close

          Gains are understated and losses overstated: 100 to 110 gives 9.09% instead of 10%. Divide by `closes[i - 1]`.
      - - |-
          issue (blocking): The first return wraps round to the last close

          At `i = 0`, `closes[i - 1]` is the final price, which adds a bogus return. Use `range(1, len(closes))`.
        - |-
          issue (blocking): The first return wraps around to the last close

          At `i = 0`, `closes[i - 1]` is the final price, which adds a bogus return and skews the statistics. Use `range(1, len(closes))`.
        - |-
          issue (blocking): The first return wraps around to the last close

          Every series gains a bogus return that skews the statistics, since `i = 0` reads `closes[-1]`. Use `range(1, len(closes))`.
    13:
      - - |-
          issue (blocking): An annual rate is subtracted from a daily mean

          This takes off 4% per day, making the excess return hugely negative. Use `annual_risk_free / 252`.
        - |-
          issue (blocking): An annual rate is subtracted from a daily mean

          This deducts 4% per day and makes almost any ratio strongly negative. Subtract `annual_risk_free / 252`.
        - |-
          issue (blocking): An annual rate is subtracted from a daily mean

          Almost every strategy gets a strongly negative ratio, as it is charged 4% a day. Subtract `annual_risk_free / 252`.
    14:
      - - |-
          issue (blocking): A flat series raises `ZeroDivisionError`

          Its standard deviation is 0, and the docstring promises 0.0. Check for that before dividing.
        - |-
          issue (blocking): A flat series divides by zero

          Constant closes have a standard deviation of zero, so this raises `ZeroDivisionError` instead of returning the documented `0.0`. Check the deviation before dividing.
        - |-
          issue (blocking): A flat series divides by zero

          Constant prices raise `ZeroDivisionError` instead of returning the documented `0.0`. Return early when the standard deviation is zero.
      - - |-
          issue (blocking): The annualisation factor is wrong

          The Sharpe ratio scales with the square root of time, so 252 inflates it about 16-fold. Use `math.sqrt(252)`.
        - |-
          issue (blocking): The annualisation factor is wrong

          A daily Sharpe ratio scales by `math.sqrt(252)`. Multiplying by 252 overstates its magnitude almost 16 times.
        - |-
          issue (blocking): The annualisation factor is wrong

          Ratios are about 16 times too large. Multiply by `math.sqrt(252)`.
    19:
      - - |-
          issue (blocking): Rounding up buys more than the cash covers

          With 100 in cash and a price of 30, this returns 4 shares costing 120. Use `math.floor`.
        - |-
          issue (blocking): Rounding up buys more than the cash covers

          With 100 in cash and a price of 30, this returns 4 shares costing 120. Use `math.floor`.
        - |-
          issue (blocking): Orders can cost more than the available cash

          With 100 in cash and a price of 30, this buys four shares for 120. Use `math.floor`.
- code: |
    import os
    import subprocess
    from flask import Flask, request

    app = Flask(__name__)
    PHOTO_DIR = "/srv/claims/photos"


    @app.post("/claims/<int:claim_id>/photos")
    def upload_photo(claim_id):
        """Store a damage photo of up to 5 MB and make its thumbnail."""
        photo = request.files["photo"]
        data = photo.read()
        if len(data) > 5 * 1024:
            return {"error": "photo too large"}, 413
        path = os.path.join(PHOTO_DIR, photo.filename)
        with open(path, "wb") as out:
            out.write(data)
        subprocess.run(f"convert {path} -resize 200x200 {path}.thumb.jpg", shell=True)
        return {"claim": claim_id, "stored": True}, 201
  lines:
    13:
      - - |-
          issue: The whole upload is read before the size check

          A huge file is loaded into memory before it is rejected. Set `MAX_CONTENT_LENGTH`, or read at most the limit plus one byte.
        - |-
          issue (blocking): The whole upload is read before its size is checked

          A very large file is loaded into memory before being rejected, which can exhaust the worker. Read at most the limit plus one byte, and set `MAX_CONTENT_LENGTH`.
    14:
      - - |-
          issue (blocking): The limit is 5 KB instead of 5 MB

          Almost every real photo gets a 413. Use `5 * 1024 * 1024`.
        - |-
          issue (blocking): The limit is 5 KB, not 5 MB

          `5 * 1024` is 5,120 bytes, so nearly every real photo gets a 413. Use `5 * 1024 * 1024`.
        - |-
          issue (blocking): The limit is 5 KB rather than 5 MB

          Practically every real photo is rejected with a 413. Compare against `5 * 1024 * 1024`.
    16:
      - - |-
          issue (blocking): Photos from different claims overwrite each other

          `claim_id` is not part of the path or recorded anywhere, so two uploads of `IMG_0001.jpg` collide. Store each under its claim with a unique name.
        - |-
          issue (blocking): Photos are not stored per claim

          `claim_id` is only echoed back, so nothing links the photo to its claim, and two claims uploading `IMG_0001.jpg` overwrite each other. Store each photo under its claim with a unique name.
        - |-
          issue (blocking): Photos are not associated with their claim

          Two claimants uploading `IMG_0001.jpg` overwrite each other's evidence, and nothing records which claim a photo belongs to. Store each under its `claim_id` with a unique name.
      - - |-
          issue (blocking): Path traversal through the file name

          The client controls `photo.filename`, so `../` or an absolute path writes outside `PHOTO_DIR`. Generate the name on the server or use `secure_filename`.
        - |-
          issue (blocking): The filename allows path traversal

          A filename that is absolute or contains `../` escapes `PHOTO_DIR` and can overwrite any file the service can write. Generate the stored name on the server.
        - |-
          issue (blocking, security): The filename allows path traversal

          An absolute filename or one containing `../` overwrites any file the service can write. Generate the stored name on the server.
    19:
      - - |-
          issue: Thumbnail failures are ignored

          The exit status of `convert` is not checked, so an invalid image returns 201 with no thumbnail. Use `check=True` and handle the error.
        - |-
          issue (blocking): Thumbnail failures are ignored

          The exit status of `convert` is never checked, so a corrupt or non-image upload gets a 201 with no thumbnail. Use `check=True` and return an error on failure.
        - |-
          issue (blocking): Thumbnail failures are ignored

          A corrupt image or missing `convert` still returns 201, leaving no thumbnail. Check the exit status, then clean up and return an error on failure.
      - - |-
          issue (blocking): Shell injection through the file name

          `path` contains client input and is run with `shell=True`, allowing arbitrary commands. Pass an argument list without a shell.
        - |-
          issue (blocking): The filename allows shell injection

          `path` contains the client's filename and is interpolated into a `shell=True` command, so an uploader can run commands on the server. Pass an argument list without a shell.
        - |-
          issue (blocking, security): Shell injection through the filename

          An uploader can run commands on the server by putting shell syntax in the filename. Pass an argument list and drop `shell=True`.
- code: |
    interface Light {
      room: string;
      setBrightness(percent: number): Promise<void>;
    }

    /** Next occurrence of a local "HH:MM" time, today or tomorrow. */
    export function nextRun(time: string, now: Date): Date {
      const [hour, minute] = time.split(":").map(Number);
      return new Date(now.getFullYear(), now.getMonth() + 1, now.getDay(), hour, minute);
    }

    /** Sets one room's lights to a level from 0 to 1 (default 0.5); resolves when all have changed. */
    export async function dimRoom(lights: Light[], room: string, level?: number): Promise<void> {
      const targets = lights.filter((light) => light.room === room);
      targets.forEach(async (light) => {
        await light.setBrightness(level || 0.5);
      });
    }
  lines:
    9:
      - - |-
          issue (blocking): A time that has passed does not roll over to tomorrow

          Nothing compares the result with `now`, so it would not be the next occurrence. Advance the date by one day when it is not after `now`.
        - |-
          issue (blocking): A time that has passed never rolls over to tomorrow

          The candidate is never compared with `now`, so asking for 07:00 at 09:00 cannot give tomorrow morning. Advance it by one calendar day when it is not after `now`.
        - |-
          issue (blocking): Past times do not roll over to tomorrow

          With the date fields corrected, asking for 07:00 at 20:00 returns a past time, so the job fires at once or never. If the result is `<= now`, advance it with `setDate(getDate() + 1)`.
      - - |-
          issue (blocking): The result is a month late

          `getMonth()` and the `Date` constructor are both zero-based. Remove the `+ 1`.
        - |-
          issue (blocking): The run is scheduled in the following month

          `getMonth()` and the `Date` constructor both use zero-based months. Remove the `+ 1`.
        - |-
          issue (blocking): Runs are scheduled a month late

          `getMonth()` and the `Date` constructor are both zero-based, so the schedule moves to next month. Remove the `+ 1`.
      - - |-
          issue (blocking): The weekday is used as the day of the month

          `getDay()` returns 0-6, which gives an unrelated date. Use `getDate()`.
        - |-
          issue (blocking): The weekday is used as the day of the month

          `getDay()` returns 0 to 6 for the day of the week, so the date is wrong. Use `getDate()`.
        - |-
          issue (blocking): The weekday is used as the day of the month

          Schedules land on the wrong date because `getDay()` returns 0 to 6. Use `getDate()`.
    15:
      - - |-
          issue (blocking): The function resolves before the lights change

          `forEach` discards the promises, so nothing is awaited and failures become unhandled rejections. Use `await Promise.all(targets.map(...))`.
        - |-
          issue (blocking): The brightness changes are not awaited

          `forEach` discards the promises, so `dimRoom` resolves early and failures become unhandled rejections. Use `await Promise.all(targets.map(...))`.
        - |-
          issue (blocking): `dimRoom` resolves before the lights change

          Callers continue too early and device failures become unhandled rejections, since `forEach` discards the promises. Use `await Promise.all(targets.map(...))`.
    16:
      - - |-
          issue (blocking): A fraction is passed where a percentage is expected

          `setBrightness` takes a percent, so level 1 gives 1% brightness. Multiply by 100.
        - |-
          issue (blocking): A fraction is passed where a percentage is expected

          `level` runs from 0 to 1, but `setBrightness` takes a percent, so full brightness becomes 1%. Multiply by 100.
        - |-
          issue (blocking): A fraction is passed as a percentage

          Full brightness sets the lights to 1%. Multiply the level by 100 before calling `setBrightness`.
      - - |-
          issue (blocking): A level of 0 becomes the default

          `||` treats 0 as missing, so the lights cannot be turned off. Use `level ?? 0.5`.
        - |-
          issue (blocking): Level 0 is replaced by the default

          `0 || 0.5` is `0.5`, so callers cannot turn the lights off. Use `level ?? 0.5`.
        - |-
          issue (blocking): Level 0 is replaced by the default

          Users cannot turn the lights off, because `||` treats zero as missing. Use `level ?? 0.5`.
- code: |
    import { expect, test, vi } from "vitest";
    import { createBatch, inspect, scanner } from "./qualityGate";

    test("rejects a batch with a defect rate above 2%", () => {
      const batch = createBatch({ units: 1000, defects: 3 });
      inspect(batch).then((result) => expect(result.accepted).toBe(true));
    });

    test.only("lists failed serials in ascending numeric order", async () => {
      vi.spyOn(scanner, "failedSerials").mockResolvedValue([100, 9, 25]);
      const result = await inspect(createBatch({ units: 200, defects: 3 }));
      expect(result.failedSerials.sort()).toBe([9, 25, 100]);
    });
  lines:
    5:
      - - |-
          issue (blocking): The fixture is below the defect threshold

          3 in 1000 is 0.3%, so the rejection case is never exercised. Use more than 20 defects.
        - |-
          issue (blocking): The fixture is below the threshold

          Three defects in 1,000 units is 0.3%, so the rejection case is never exercised. Use more than 20 defects, such as 30.
        - |-
          issue (blocking): The fixture is below the rejection threshold

          A gate that ships bad batches would go unnoticed, since 3 in 1,000 is only 0.3%. Use more than 20 defects, such as 21.
    6:
      - - |-
          issue (blocking): The assertion contradicts the test name

          A rejected batch should have `accepted` false, but this expects true. Use `toBe(false)`.
        - |-
          issue (blocking): The assertion contradicts the test name

          The test says the batch is rejected but expects `accepted` to be `true`. It should expect `false`.
        - |-
          issue (blocking): The rejection test asserts acceptance

          A gate that accepts everything would satisfy this test. Expect `result.accepted` to be `false`.
      - - |-
          issue (blocking): The promise is not awaited

          The test finishes before the assertion runs, so it passes whatever the result. Make the test `async` and await `inspect(batch)`.
        - |-
          issue (blocking): The promise is neither awaited nor returned

          The test can finish and be marked as passed before the assertion runs. Make the callback `async` and await `inspect(batch)`.
        - |-
          issue (blocking): The assertion is not awaited

          The test can pass before the check runs, with any failure lost or reported outside it. Make the test `async` and await `inspect(batch)`.
    9:
      - - |-
          issue (blocking): `test.only` is left in

          It skips the other test in this file, and Vitest fails on it in CI by default. Use plain `test`.
        - |-
          issue (blocking): `test.only` was left in

          This skips the other test in the file, and Vitest fails on `.only` in CI by default. Use plain `test`.
        - |-
          issue (blocking): `test.only` disables the other test

          The rejection test is skipped locally, and Vitest fails on `.only` in CI by default. Use plain `test`.
    12:
      - - |-
          issue (blocking): The test re-sorts the output it is meant to check

          `.sort()` discards the order `inspect` returned and sorts as strings, giving `[100, 25, 9]`. Assert on `result.failedSerials` directly.
        - |-
          issue (blocking): Sorting the result hides the order under test

          `.sort()` discards the order that `inspect` returned, and its default string ordering yields `[100, 25, 9]` regardless. Assert on `result.failedSerials` directly.
        - |-
          issue (blocking): Sorting in the test discards the order being checked

          Ordering regressions cannot be detected, and the default string sort turns even correct output into `[100, 25, 9]`. Remove `.sort()` and assert on the array as returned.
      - - |-
          issue (blocking): `toBe` compares arrays by identity

          The result can never be the same object as this literal, so the assertion always fails. Use `toEqual`.
        - |-
          issue (blocking): `toBe` compares arrays by identity

          The result can never be the same object as a new array literal, so this always fails. Use `toEqual`.
        - |-
          issue (blocking): `toBe` can never match an array literal

          The test fails even for correct output, because `toBe` compares identity. Use `toEqual`.
