# Model-written findings, model-labelled. See README.md.
- code: 'time.Sleep(5 * time.Second)'
  findings:
    - - The sleep ignores `ctx`, so cancellation has to wait for it. Select on `ctx.Done()` and a timer.
      - "`time.Sleep` can't be interrupted: on shutdown the worker keeps blocking though its context is cancelled. Use a `select` with `ctx.Done()`."
    - - A fixed 5-second delay makes all clients retry in lockstep. Use exponential backoff with jitter.
      - Retrying at a constant interval risks a thundering herd after an outage. Back off exponentially and add some jitter.
- code: 'subprocess.run(f"convert {path} out.png", shell=True)'
  findings:
    - - "`shell=True` with an interpolated `path` allows command injection. Pass the arguments as a list."
      - A file name such as `a; rm -rf ~` would be executed by the shell. Drop `shell=True` and use an argument list.
    - - The exit code is not checked, so a failed conversion goes unnoticed. Add `check=True`.
      - "If `convert` fails, `subprocess.run` returns normally and we carry on with a missing image. Pass `check=True` or inspect `returncode`."
- code: 'int mid = (low + high) / 2;'
  findings:
    - - "`low + high` can overflow for large arrays. Use `low + (high - low) / 2`."
      - "The sum may exceed `Integer.MAX_VALUE` and wrap to a negative index (integer overflow).\n\n```suggestion\nint mid = low + (high - low) / 2;\n```"
    - - "`mid` rounds down and the branch below sets `low = mid`, so the loop never ends when `high` is `low + 1`."
      - "Infinite loop with two elements left: the midpoint equals `low`, and `low = mid` makes no progress. Round up."
- code: 'if (role == "admin") {'
  findings:
    - - In Java `==` compares references, not string contents. Use `"admin".equals(role)`.
      - This is an identity comparison and will be false for a string read from the database. Compare with `equals()`.
    - - "`role` is read from a request header, so any client can claim to be admin. Take it from the session."
      - "Privilege escalation: the role comes from a client-supplied header and is trusted as is. Look it up from the authenticated session."
- code: 'def add_tag(tag, tags=[]):'
  findings:
    - - "Mutable default argument: the `tags` list is created once and shared between calls. Default to `None`."
      - Using `[]` as the default for `tags` means every call that omits it appends to the same list. Use `tags=None` and create the list inside the function.
    - - "`add_tag` is public but has no type hints, unlike the other functions in this module."
      - Please annotate the parameters and return type, to match the rest of the module.
- code: 'for (int i = 0; i <= count; i++) {'
  findings:
    - - "Off-by-one: `i <= count` reads one element past the end of the array. It should be `i < count`."
      - The loop runs `count + 1` times, so the last iteration accesses the array out of bounds. Use `<` rather than `<=`.
    - - "`i` is a signed `int` while `count` is a `size_t`; the comparison mixes signedness and `i` can overflow for large arrays."
      - Signed/unsigned comparison here. Declare the loop index as `size_t` to match `count`.
- code: 'timeout: 30'
  findings:
    - - This option is in milliseconds, so 30 makes nearly every request time out. Did you mean 30000?
      - "Wrong unit: axios expects ms, not seconds. This should be `30000`."
    - - The timeout is set here and again in `defaults.js`, so the two can drift apart. Keep it in one place.
      - This repeats the value in `defaults.js`. Import it from there so that there's a single source of truth.
- code: 'avg := sum / len(samples)'
  findings:
    - - This divides by zero and panics when `samples` is empty.
      - If there are no samples, `len(samples)` is 0 and the division causes a runtime panic. Return early for the empty case.
    - - Both operands are integers, so the division truncates and the average loses its fraction. Convert to `float64`.
      - "Integer division rounds the result down: the mean of 1 and 2 comes out as 1. Use floating point."
- code: 'data = pickle.loads(request.body)'
  findings:
    - - Unpickling untrusted request data allows remote code execution. Use JSON.
      - "**[High]** Insecure deserialization. `pickle.loads` runs arbitrary code from a crafted body; switch to a data-only format like JSON."
    - - The request body has no size limit, so a huge upload is read fully into memory.
      - Nothing caps how large `request.body` can be. A client could exhaust the server's memory; enforce a maximum size.
- code: 'case Status.Pending: notify(order);'
  findings:
    - - Missing `break`, so a pending order falls through to the shipped case.
      - This case falls through into `Status.Shipped` and marks pending orders as shipped. Add a `break`.
    - - No test covers the pending case. Please add one that checks that `notify` is called.
      - This new branch is untested. Add a unit test for pending orders.
- code: 'const id = Math.random().toString(36).slice(2);'
  findings:
    - - "`Math.random()` is not cryptographically secure, so these session IDs are predictable. Use `crypto.randomUUID()`."
      - Session identifiers must be unguessable. Generate them with a CSPRNG, such as `crypto.randomBytes`, rather than `Math.random`.
    - - This duplicates `makeId()` in `utils/ids.ts`. Reuse the helper.
      - There's already a `makeId` helper that does the same thing, so call it instead of repeating the logic.
- code: '// Retries up to 3 times if the conection drops.'
  findings:
    - - 'Typo: "conection" should be "connection".'
      - "Nit: spelling, `conection` → `connection`."
    - - The comment says 3 retries, but `maxRetries` is now 5.
      - "This comment is out of date: the code retries five times (`maxRetries`), not three."
- code: 'cache[key] = value'
  findings:
    - - "`cache` is written from several goroutines without a lock. This is a data race and can crash with \"concurrent map writes\"."
      - Handlers run concurrently and this map write is unsynchronized. Protect it with a mutex or use `sync.Map`.
    - - Nothing is ever evicted from `cache`, so memory grows without bound.
      - The cache has no size limit or expiry, and so leaks memory in a long-running process. Consider an LRU.
- code: 'return user.profile.name + " at " + org.name;'
  findings:
    - - "`user.profile` can be null here, which throws a TypeError. Add a null check."
      - New accounts have no profile yet, so `user.profile.name` will throw on null. Use optional chaining.
    - - "`org` can be null here, which throws a TypeError. Add a null check."
      - Users outside any organisation have a null `org`, and reading `org.name` crashes for them.
- code: 'let user = users.first!'
  findings:
    - - Force-unwrapping `first` crashes when `users` is empty. Use `guard let`.
      - "This will trap at runtime on an empty array. Replace the force unwrap with optional binding:\n\n```suggestion\nguard let user = users.first else { return }\n```"
    - - "`users` comes from a `Set`, so its order is undefined and `first` may be a different user on each launch."
      - The collection is unordered, which makes the chosen user nondeterministic. Sort it, or select by ID.
- code: 'defer file.Close()'
  findings:
    - - This `defer` is inside a loop, so no file is closed until the function returns and descriptors pile up.
      - Deferred calls only run at function exit. With many paths the loop keeps every file open and can exhaust file descriptors; close each one at the end of its iteration.
    - - The file was opened for writing, and the error from `Close` is dropped, so a failed flush loses data silently.
      - "`Close` can report a write failure, and `defer` ignores that error. Check it, or the function may return success for a truncated file."
- code: 'path := filepath.Join(root, r.URL.Query().Get("file"))'
  findings:
    - - "Path traversal: a `file` value of `../../etc/passwd` escapes `root`. Check it with `filepath.IsLocal`."
      - "`filepath.Join` doesn't confine the result to the root directory, so `..` segments in the query parameter let a caller read arbitrary files on the server."
    - - When the `file` parameter is missing, `path` is `root` itself and the handler serves a directory listing. Return 400.
      - An empty `file` resolves to the root directory, whose contents are then listed. Reject the request if the parameter is absent.
- code: 'const datos = JSON.parse(localStorage.getItem("carrito"));'
  findings:
    - - Si el valor guardado no es JSON válido, `JSON.parse` lanza una excepción y la página no carga. Usa try/catch.
      - "`JSON.parse` puede lanzar una excepción con un valor corrupto. Conviene envolverlo en un try/catch."
    - - "`localStorage` no existe en el servidor, así que el renderizado en servidor falla y la página no carga."
      - Este código también se ejecuta en el servidor, donde `localStorage` no existe. Muévelo a un `useEffect`.
- code: 'let n: u32 = text.parse().unwrap();'
  findings:
    - - "`unwrap()` panics when `text` isn't a number. Since this is user input, propagate the error with `?`."
      - Malformed input will crash the process here. Return the parse error to the caller rather than unwrapping.
    - - "`text` comes from `read_line` and still ends in a newline, so the parse always fails. Call `trim()` first."
      - The trailing newline left by `read_line` is not stripped, which makes parsing fail even for valid numbers. Use `text.trim().parse()`.
- code: 'except Exception: pass'
  findings:
    - - This swallows every exception silently, which hides real failures. Catch the specific one and log it.
      - A blanket `except` with `pass` makes errors invisible. Narrow it to the exceptions you expect, and at least log them.
    - - After an exception the transaction is left open, so the connection goes back to the pool in a failed state. Call `rollback()`.
      - There is no rollback on this error path; the next user of the pooled connection inherits an aborted transaction.
- code: 'app.use(cors({ origin: true, credentials: true }));'
  findings:
    - - "**Issue:** Any origin is reflected with credentials allowed.\n\n**Impact:** Any website can make authenticated requests as the user.\n\n**Recommendation:** Use an allowlist of origins."
      - "**Issue:** The CORS policy is too permissive.\n\n**Impact:** A malicious site can read API responses with the victim's cookies, since every origin is accepted.\n\n**Recommendation:** List the trusted origins."
    - - "**Issue:** The middleware is registered after the routes.\n\n**Impact:** API responses get no CORS headers.\n\n**Recommendation:** Move it above the router."
      - "**Issue:** Middleware order.\n\n**Impact:** The routes are mounted first, so this never runs for them and browsers block the requests.\n\n**Recommendation:** Register it before the routes."
- code: 'assert.NotNil(t, err)'
  findings:
    - - This passes for any error. Assert that it is `ErrNotFound`, with `assert.ErrorIs`.
      - The assertion is too weak, since an unrelated failure would satisfy it too. Check for the specific `ErrNotFound` error.
    - - "`assert` carries on after a failure, so `err.Error()` on the next line panics if `err` is nil. Use `require`."
      - Use `require.NotNil` so that the test stops here; otherwise a nil error causes a panic in the following line.
- code: 'orders.each { |o| puts o.customer.name }'
  findings:
    - - "N+1 query: `customer` is loaded separately for each order. Use `includes(:customer)`."
      - This issues one database query per order to fetch its customer. Eager-load the association with `includes`.
    - - This `puts` looks like leftover debugging and prints customer names to stdout in production.
      - Debug output left in? Remove the `puts`, or send it through the logger.
- code: 'offset = page * page_size'
  findings:
    - - Pages start at 1 in the API, so this skips the first page of results. Use `(page - 1) * page_size`.
      - "Off by one: with `page=1` the offset is already `page_size`, and the first rows are never returned. Subtract 1 from the page."
    - - "`page_size` has no upper bound, so a client can fetch the whole table in one request."
      - Clamp `page_size` to a maximum. As it stands, a caller can ask for millions of rows at once.
- code: 'cidr_blocks = ["0.0.0.0/0"]'
  findings:
    - - This opens SSH to the whole internet. Restrict it to the VPN's range.
      - Port 22 is reachable from any IP address with this rule. Limit ingress to trusted ranges such as the VPN.
    - - Only IPv4 is listed, though the subnet is dual-stack, so IPv6 clients can't connect.
      - There's no matching `ipv6_cidr_blocks`, which leaves out clients that connect over IPv6.
- code: 'if (token == expectedToken) {'
  findings:
    - - Comparing the token with `==` is not constant-time and leaks information through timing. Use `crypto.timingSafeEqual`.
      - "This comparison short-circuits on the first differing character, which opens a timing attack on the secret. A constant-time compare such as `timingSafeEqual` avoids that."
    - - If `expectedToken` is unset and the header is missing, both are undefined and the comparison passes, so anyone is authenticated.
      - "Auth bypass: when the environment variable isn't configured, a request without a token satisfies this check because undefined equals undefined."
- code: 'tx.Exec(ctx, "DELETE FROM sessions WHERE id = $1", id)'
  findings:
    - - The delete doesn't check that the session belongs to the current user, so anyone can log out anyone else. Filter by `user_id`.
      - "Missing authorization (IDOR): any authenticated user can delete another user's session by ID. Add `AND user_id = $2`."
    - - The number of affected rows isn't checked, so deleting an unknown session returns 204 instead of 404.
      - When no row matches, the handler still reports success. Look at `RowsAffected()` and return 404.
- code: 'useEffect(() => { fetchUser(id).then(setUser); }, []);'
  findings:
    - - "`id` is missing from the dependency array, so the effect does not re-run when it changes and shows a stale user."
      - With empty deps this only fetches on mount. Navigating to another user keeps the old data; add `id` to the dependencies.
    - - The promise has no `catch`, so a failed fetch is an unhandled rejection and the spinner never stops.
      - Errors from `fetchUser` aren't handled. On rejection the component stays in its loading state forever.
- code: 'export function parse(text: string, strict: boolean): any {'
  findings:
    - - "`strict` is a new required parameter on an exported function, which breaks existing callers. Give it a default."
      - This is a breaking change to the public API, since callers that pass one argument no longer compile. Make `strict` optional.
    - - Returning `any` turns off type checking for callers. Return `unknown` or a proper type.
      - Avoid `any` as the return type, as it loses all type safety downstream. Prefer a concrete type or `unknown`.
- code: 'el.innerHTML = `<b>${comment.author}</b>`;'
  findings:
    - - "XSS: `comment.author` is user-controlled and goes into `innerHTML` unescaped. Use `textContent`."
      - An author name containing markup would run as script in the reader's browser (cross-site scripting). Escape it, or build the element with `textContent`.
    - - Assigning `innerHTML` replaces the children of `el`, which removes the delete button and its click listener.
      - This wipes out the existing child nodes, so the delete button added above disappears. Append instead of overwriting.
- code: 'rows, err := db.Query(q + name)'
  findings:
    - - "`name` を直接連結しているため、SQLインジェクションの危険があります。プレースホルダを使ってください。"
      - 文字列連結でクエリを組み立てるとSQLインジェクションが可能になります。プレースホルダで値を渡しましょう。
    - - "`rows` を閉じていないため、コネクションがリークする危険があります。`defer rows.Close()` を使ってください。"
      - "`rows.Close()` が呼ばれておらず、コネクションがリークします。"
- code: 'FROM node:latest'
  findings:
    - - The `latest` tag makes builds unreproducible. Pin a specific version.
      - Using `node:latest` means that the image can jump a major version between builds. Pin the base image to a version or digest.
    - - The full `node` image is about 1 GB and ships compilers to production. Use `-slim` for the runtime stage.
      - Consider a slim or alpine base with a multi-stage build, to cut the size of the image.
- code: 'rm -rf $BUILD_DIR/*'
  findings:
    - - If `BUILD_DIR` is unset or empty, this expands to `rm -rf /*`. Use `${BUILD_DIR:?}`.
      - "Dangerous: an empty variable turns this into a delete of the root filesystem. Fail early when it is unset, for example with `set -u`."
    - - "`$BUILD_DIR` is unquoted, so a path with spaces is split and the wrong directories are deleted."
      - Quote the variable to prevent word splitting when the directory name contains a space (SC2086).
- code: 'private static final SimpleDateFormat FMT = new SimpleDateFormat("YYYY-MM-dd");'
  findings:
    - - "`SimpleDateFormat` is not thread-safe, and this static instance is shared between request threads. Use `DateTimeFormatter`."
      - Sharing one formatter across threads corrupts its output under concurrent use. `java.time.format.DateTimeFormatter` is immutable and safe.
    - - "`YYYY` is the week-based year, so dates near New Year get the wrong year. Use `yyyy`."
      - The pattern should be `yyyy-MM-dd`. Capital Y means week year, and would print 2025 for 30 December 2024.
- code: 'df = df.merge(prices, on="sku")'
  findings:
    - - The default is an inner join, so rows whose SKU has no price are dropped silently. Use `how="left"`.
      - Products missing from `prices` vanish from the report, because `merge` does an inner join by default. A left join keeps them.
    - - "`prices` has one row for each SKU and date, so this join duplicates rows and inflates the totals. Add `validate=\"m:1\"`."
      - SKUs aren't unique in `prices`, so the merge multiplies rows and revenue is counted twice. Deduplicate first.
- code: 'wert = daten["preis"] / anzahl'
  findings:
    - - Wenn `anzahl` 0 ist, führt die Division zu einem ZeroDivisionError. Bitte vorher prüfen.
      - "Mögliche Division durch null: Bei leerem Warenkorb ist `anzahl` 0 und es wird ein ZeroDivisionError ausgelöst."
    - - Wenn der Schlüssel `preis` fehlt, führt der Zugriff zu einem KeyError. Bitte vorher prüfen.
      - Der Schlüssel `preis` ist optional. Fehlt er, wird ein KeyError ausgelöst; besser `daten.get` verwenden.
- code: 'setInterval(() => poll(url), 1000);'
  findings:
    - - The interval is never cleared, so polling continues after the component unmounts. Keep the ID and call `clearInterval`.
      - This timer leaks, as there's no cleanup on unmount. Return a function that clears it.
    - - If `poll` takes longer than a second, calls overlap and responses arrive out of order. Schedule the next after the last finishes.
      - "`setInterval` doesn't wait for the previous request, so slow responses pile up and overlap. Chain `setTimeout` instead."
- code: 'os.WriteFile(keyPath, key, 0o777)'
  findings:
    - - Mode 0777 makes the private key readable and writable by every user. Use 0600.
      - "The permissions are too broad for a private key: it ends up world-readable. Restrict the file to its owner (`0o600`)."
    - - The error from `WriteFile` is ignored, so the command reports success when the key was not saved.
      - Unchecked error. If the write fails, for example on a full disk, the user is still told that the key was saved.
- code: 'mu.Lock()'
  findings:
    - - The early return below leaves `mu` locked, so the next caller deadlocks. Use `defer mu.Unlock()`.
      - On the error path the mutex is never released. Defer the unlock right after acquiring it to avoid a deadlock.
    - - The lock is held during the HTTP call, so every other caller waits on the network. Release it before the request.
      - Holding the mutex across a network request serializes all callers. Narrow the critical section to the map access.
- code: 'go func() { results <- process(job) }()'
  findings:
    - - "`results` is unbuffered and the reader returns on the first error, so the remaining goroutines block forever and leak."
      - "Goroutine leak: once the receiver exits early, nobody drains the channel and these sends never complete. Buffer the channel or select on a done signal."
    - - One goroutine is started for each job with no limit, so a large batch can exhaust memory and connections. Use a worker pool.
      - Concurrency is unbounded here. With thousands of jobs this spawns thousands of goroutines; cap it with a semaphore or `errgroup.SetLimit`.
- code: 'const re = new RegExp("^(" + term + ")+$");'
  findings:
    - - "`term` is not escaped, so a search for `c++` or `(` throws a SyntaxError. Escape regex metacharacters."
      - Special characters in the search term are interpreted as regex syntax, and an unbalanced bracket makes the constructor throw. Escape the input first.
    - - The regex is compiled again for each row. Move it out of the loop.
      - This builds the same `RegExp` on every iteration; hoist it above the loop.
- code: 'resp, _ := http.Get(url)'
  findings:
    - - The error from `http.Get` is discarded. If the request fails, `resp` is nil and the next line panics.
      - "Ignoring the returned error here means a network failure leads to a nil pointer dereference on `resp`. Please check `err` and return it."
    - - "`http.Get` uses the default client, which has no timeout, so a slow server blocks this call forever."
      - This request can hang indefinitely because `http.DefaultClient` sets no timeout. Use a client with a `Timeout`, or pass a context with a deadline.
- code: 'if not os.path.exists(p): open(p, "w").write(text)'
  findings:
    - - There is a race between the existence check and the open. Another process can create the file in between; use mode `"x"`.
      - "TOCTOU: the file may appear after `exists` returns and would then be overwritten. Open it with exclusive creation."
    - - The file handle is never closed, so the text may not be flushed. Use a `with` block.
      - "`open()` without a context manager leaks the handle. Wrap it in `with` so that it is closed reliably."
- code: 'requests.post(url, json=payload, verify=False)'
  findings:
    - - "`verify=False` turns off TLS certificate verification and allows man-in-the-middle attacks."
      - Certificate validation is disabled, so anyone on the network path can intercept the payload. Remove the flag or point it at your CA bundle.
    - - The response is never checked, so a 4xx or 5xx counts as delivered. Call `raise_for_status()`.
      - HTTP error statuses are ignored here, and the webhook is marked as sent even when the server rejects it. Check the response status.
- code: 'var result = client.GetAsync(uri).Result;'
  findings:
    - - Blocking on `.Result` can deadlock under a synchronization context. Make the method async and use `await`.
      - "Sync-over-async: this ties up the thread and may cause a deadlock in ASP.NET. Await the call instead."
    - - The `HttpResponseMessage` is never disposed, which holds on to the connection. Add `using`.
      - "`result` is `IDisposable` and leaks its connection. Wrap it in a `using` declaration."
- code: 'const API_KEY = "example-key-for-staging";'
  findings:
    - - An API key is hard-coded in the source. Move it to an environment variable and rotate it.
      - Don't commit secrets. This key is now in git history, so it should be rotated and loaded from the environment.
    - - "`API_KEY` is never used in this file. Remove it."
      - This constant is unused and can be deleted.
- code: '- uses: some-org/deploy-action@main'
  findings:
    - - Pin this third-party action to a commit SHA. `@main` is mutable, and the step has access to deploy secrets.
      - "Supply-chain risk: referencing a branch means any upstream push runs with your secrets. Please pin to a full commit hash."
    - - This step has no `if` condition, so it deploys from pull requests as well as from pushes to main.
      - The deploy also runs for `pull_request` events. Restrict it with a condition on `github.ref`.
- code: 'first := input[0]'
  findings:
    - - This reads `input[0]` before it checks the length, so empty input panics.
      - "**Bug:** indexing `input` without a length check will panic with index out of range when the slice is empty. Guard with `len(input) == 0` first."
    - - "`input[0]` is a byte, not a rune, so input that starts with a multi-byte character is misread. Use `utf8.DecodeRuneInString`."
      - Taking the first byte of `input` breaks on non-ASCII text. Decode the first UTF-8 rune instead.
- code: 'strcpy(buf, argv[1]);'
  findings:
    - - "`strcpy` overflows the 64-byte `buf` when the argument is longer. Use `snprintf` with `sizeof buf`."
      - "Stack buffer overflow: nothing bounds the length of `argv[1]` before it is copied. Use a size-limited copy."
    - - "`argc` is not checked, so `argv[1]` is NULL when the program is run without an argument, and this segfaults."
      - Running with no arguments dereferences a null pointer. Verify `argc > 1` and print the usage otherwise.
- code: 'items.forEach(async (item) => await save(item));'
  findings:
    - - "`forEach` does not await async callbacks, so the function returns before the saves finish. Use `for...of` or `Promise.all`."
      - The promises created in this `forEach` are never awaited, which means the caller continues while `save` is still running. Consider `await Promise.all(items.map(save))`.
    - - "`items` is optional in the request type, so `forEach` throws a TypeError when it is undefined."
      - If the request omits `items`, this crashes with "Cannot read properties of undefined". Default it to an empty array.
- code: 'log.Printf("login failed for %s with %s", user, password)'
  findings:
    - - This writes the plaintext password to the log. Remove it from the message.
      - "🔴 **Critical** — credentials leak: `password` is logged in clear text on every failed login, where anyone with log access can read it."
    - - "`user` is written to the log unescaped, so a name containing newlines can forge log entries. Use `%q`."
      - "Log injection: an attacker can put a newline in the username and add fake lines to the log. Quote the value."
- code: 'balance = account.balance - amount; account.save()'
  findings:
    - - The new balance is assigned to a local variable, so `save()` stores the old value and the account is never debited.
      - "`account.balance` isn't updated: the result only goes into a local, and the save persists an unchanged balance."
    - - Nothing checks that the balance covers `amount`, so the account can go negative.
      - There's no insufficient-funds check before the debit, which allows a negative balance.
- code: 'const total = price * quantity * (1 + taxRate);'
  findings:
    - - Floating-point arithmetic on money gives rounding errors. Keep amounts in integer cents.
      - "Computing currency with floats can produce values like 19.990000000000002. Use integer cents or a decimal library, and round explicitly."
    - - "`quantity` comes from the request and is not validated, so a negative value gives a negative total."
      - A client can send a negative `quantity` and get money back. Validate that it is a positive integer.
- code: 'cursor.execute(f"SELECT * FROM users WHERE name = ''{name}''")'
  findings:
    - - "**Security:** `name` is interpolated straight into the query, which allows SQL injection. Use a parameterized query."
      - Building the SQL with an f-string lets an attacker inject arbitrary SQL through `name`. Pass it as a bound parameter instead.
    - - "`SELECT *` pulls every column of `users`, including the password hash, though the query only needs `id` and `name`."
      - Only the id and name are used below. List those columns rather than selecting all of them, which also fetches the password hash.
- code: 'String hash = DigestUtils.md5Hex(password);'
  findings:
    - - MD5 is far too fast for password hashing and is easily brute-forced. Use bcrypt or Argon2.
      - Passwords shouldn't be hashed with MD5, which is cryptographically broken. Switch to a slow KDF such as Argon2id or bcrypt.
    - - "`password` is null for single sign-on accounts, and `md5Hex` throws a NullPointerException for it."
      - SSO users have no password, so this call will hit an NPE. Handle the null case before hashing.
- code: 'const sorted = scores.sort();'
  findings:
    - - "`sort()` without a comparator compares as strings, so 10 comes before 9. Pass `(a, b) => a - b`."
      - The default sort is lexicographic, which orders numbers wrongly (`[1, 10, 2]`). Supply a numeric comparator.
    - - "`sort()` works in place, so this mutates the caller's `scores` array. Copy it first or use `toSorted()`."
      - This reorders the array that was passed in as a side effect. Use `[...scores].sort()` to avoid mutating the input.
- code: 'list.get(index).toString()'
  findings:
    - - 没有检查 `index` 的范围，可能导致数组越界异常。
      - "`index` 超出范围时会抛出越界异常，建议先检查范围。"
    - - 没有检查元素是否为 null，可能导致空指针异常。
      - 列表元素可能为 null，调用 `toString()` 会抛出空指针异常。
- code: 'copy(dst, src, width, height)'
  findings:
    - - "`width` is not validated and may be negative."
      - A negative `width` gets through to `copy` here. Validate it first.
    - - "`height` is not validated and may be negative."
      - Nothing validates `height`, so a negative value gets through to `copy`.
- code: 'ALTER TABLE orders ADD COLUMN status text NOT NULL;'
  findings:
    - - Adding a `NOT NULL` column without a default fails when the table already has rows.
      - This migration will error on any non-empty `orders` table, as existing rows have no value for `status`. Give it a default or backfill first.
    - - "`status` is free text, so any typo is accepted. Use an enum or a CHECK constraint."
      - Nothing restricts this column to the known statuses. Consider a `CHECK` constraint or an enum type.
- code: 'return fmt.Errorf("Failed to load config: %v", err)'
  findings:
    - - Use `%w` rather than `%v`, so that callers can unwrap the error with `errors.Is`.
      - "Formatting with `%v` breaks the error chain: `errors.Is(err, fs.ErrNotExist)` in main no longer matches. Wrap it with `%w`."
    - - "Nit: error strings should start with a lowercase letter."
      - By Go convention, error messages aren't capitalized (ST1005). Lowercase "Failed".
- code: 'for item in items: items.remove(item) if item.expired else None'
  findings:
    - - Removing from `items` while iterating over it skips elements. Build a new list instead.
      - The list is mutated during iteration, so the entry after each removed one is never examined. Use a list comprehension.
    - - "`list.remove` is O(n), which makes this loop quadratic for large lists."
      - "Performance: each `remove` scans the list, giving O(n²) overall. That will be slow with many items."
- code: 'expires = datetime.now() + timedelta(days=30)'
  findings:
    - - "`datetime.now()` is naive local time, but the column is stored in UTC. Use `datetime.now(timezone.utc)`."
      - This produces a timezone-naive value, so the expiry is off by the server's UTC offset. Make it timezone-aware.
    - - The 30 is a magic number. `settings.TOKEN_TTL_DAYS` exists for this and is ignored.
      - The lifetime is hard-coded to 30 days, so changing `TOKEN_TTL_DAYS` has no effect. Read it from settings.
- code: 'res.redirect(req.query.next);'
  findings:
    - - "Open redirect: `next` is not validated, so a link can send users to an attacker's site after login. Allow only relative paths."
      - This redirects to any URL in the query string, which is useful for phishing. Validate that the target is a same-origin path.
    - - There is no `return` after the redirect, so the handler goes on to `res.render` and throws "headers already sent".
      - Execution falls through and a second response is sent below (ERR_HTTP_HEADERS_SENT). Add `return`.
- code: '<img src={avatar} onClick={openProfile} />'
  findings:
    - - The image has no `alt` text, so screen readers can't describe it.
      - "Accessibility: add an `alt` attribute for screen reader users."
    - - An `onClick` on an image can't be reached by keyboard. Wrap it in a button.
      - "Accessibility: this clickable image isn't focusable, so keyboard users can't open the profile. Use a `<button>`."
- code: 'ctx, _ := context.WithTimeout(context.Background(), limit)'
  findings:
    - - The cancel function is discarded, so the timer stays alive until the timeout fires. Keep it and `defer cancel()`.
      - "`go vet` flags this (lostcancel): not calling the returned `cancel` leaks the context's timer. Assign it and defer it."
    - - Deriving from `context.Background()` detaches this from the request, so a client disconnect won't stop the work. Use `r.Context()`.
      - The parent should be the request's context. With `Background`, the work keeps running after the client has disconnected.
- code: 'config = yaml.load(open(path))'
  findings:
    - - "`yaml.load` without a safe loader can construct arbitrary Python objects. Use `yaml.safe_load`."
      - "**Security:** a crafted YAML file can execute code through this call. Switch to `safe_load`."
    - - An empty file makes `yaml.load` return `None`, and `config["db"]` below then raises a TypeError.
      - If the config file is empty, `config` is `None` rather than a dict, and the lookup that follows fails. Fall back to `{}`.
- code: 'const limit = options.limit || 50;'
  findings:
    - - "`||` treats 0 as missing, so an explicit `limit: 0` becomes 50. Use `??`."
      - Zero is falsy, which means a caller who asks for a limit of 0 gets the default instead. Nullish coalescing (`??`) fixes this.
    - - The README says that the default limit is 100, but this uses 50.
      - This default doesn't match the documentation, which still gives 100. Update the README or the value.
- code: 'free(node); return node->next;'
  findings:
    - - "Use after free: `node->next` is read after `node` has been freed. Save it in a temporary first."
      - This dereferences `node` once it is already freed, which is undefined behaviour. Read `next` before calling `free`.
    - - "`node->name` was allocated with `strdup` and is not freed here, so it leaks."
      - Freeing only the node leaks its `name` string. Free that member too.
- code: 'claims = jwt.decode(token, options={"verify_signature": False})'
  findings:
    - - The signature is not verified, so anyone can forge a token with any claims.
      - With signature verification disabled, an attacker can craft a JWT for any user. Pass the key and the allowed algorithms.
    - - A malformed token raises `DecodeError`, which isn't caught and becomes a 500. Return 401.
      - Catch `jwt.DecodeError` here. Garbage in the header currently produces an internal server error instead of a 401.
- code: 'body, err := io.ReadAll(resp.Body)'
  findings:
    - - "`resp.Body` is never closed, which leaks the connection. Add `defer resp.Body.Close()`."
      - The response body has to be closed after reading, or the transport can't reuse the connection and sockets leak.
    - - This reads a response of any size into memory. Wrap it in `io.LimitReader`.
      - A hostile or broken server could send gigabytes and run us out of memory. Bound the read with `io.LimitReader`.
- code: '{rows.map((row, i) => <Row key={i} data={row} onSelect={() => select(row)} />)}'
  findings:
    - - Using the index as `key` mixes up row state when the list is sorted or filtered. Use `row.id`.
      - Index keys aren't stable across reordering, so React will attach state to the wrong row. Key by a unique ID.
    - - The inline arrow is a new function on each render, which defeats `React.memo` on `Row`.
      - "`Row` is memoized, but `onSelect` changes identity every render, so all rows re-render anyway. Use `useCallback`."
- code: 'UPDATE accounts SET plan = ''free'', updated_at = now();'
  findings:
    - - There is no `WHERE` clause, so this downgrades every account, including paying ones.
      - This updates all rows in `accounts`. It needs a `WHERE` that limits it to expired trials, or paying customers lose their plan.
    - - The down migration can't restore the previous plans. Copy the old values to a backup column first.
      - "This migration is irreversible: the old `plan` values are overwritten and the down step has nothing to restore from."
- code: 'String line = new String(bytes);'
  findings:
    - - This uses the platform's default charset, so results differ between machines. Pass `StandardCharsets.UTF_8`.
      - Specify the encoding explicitly. Without it, decoding depends on the JVM's default charset and garbles text on Windows.
    - - The whole buffer is converted, not just the `n` bytes that were read, so the string ends in stale data.
      - "`read` may fill only part of the buffer. Use `new String(bytes, 0, n)`, or leftover bytes from the previous read end up in the line."
- code: 'run: echo "Title: ${{ github.event.pull_request.title }}" >> $GITHUB_OUTPUT'
  findings:
    - - "Script injection: the PR title is expanded into the shell command. Pass it through an environment variable."
      - An attacker controls the pull request's title and can run commands in this step with it. Put it in `env:` and reference the variable.
    - - "`GITHUB_OUTPUT` expects `name=value`, and this line has no equals sign, so the step fails."
      - "This isn't a valid output line. The format is `name=value`, for example `title=...`."
- code: 'var wg sync.WaitGroup; go func() { wg.Add(1); defer wg.Done(); work() }()'
  findings:
    - - "`wg.Add` is called inside the goroutine, so `Wait` can return before it has started. Call it before `go`."
      - "Race: `Wait` may see a zero counter because the increment happens in the new goroutine. Move `wg.Add(1)` ahead of the `go` statement."
    - - A panic in `work` is not recovered in this goroutine and takes down the whole server.
      - The HTTP server's recovery doesn't cover spawned goroutines, so if `work` panics the process exits. Add a `recover`.
- code: 'if user.is_admin or user.is_staff and user.is_active:'
  findings:
    - - "`and` binds tighter than `or`, so a deactivated admin passes this check. Add parentheses."
      - Operator precedence makes `is_active` apply only to staff; inactive admins still get in. Parenthesize the `or`.
    - - "`user` may be an `AnonymousUser`, which has no `is_admin` attribute, so this raises AttributeError."
      - For anonymous requests this fails with an AttributeError. Check `is_authenticated` first.
- code: 'const date = new Date(year, month, day);'
  findings:
    - - Months are zero-based in `Date`, so the result is one month late. Pass `month - 1`.
      - "`month` comes from the form as 1 to 12, but the constructor counts months from 0. January turns into February."
    - - This builds the date in the browser's time zone, so `toISOString()` gives the previous day east of UTC. Use `Date.UTC`.
      - The date is local midnight and is later serialized as UTC, which shifts it by a day for some time zones.
- code: 'let guard = state.lock().unwrap(); fetch(&guard.url).await?;'
  findings:
    - - A `std::sync::Mutex` guard is held across an `.await`, which can deadlock the executor. Clone the URL and drop the guard first.
      - Awaiting while the lock is held blocks other tasks on this thread. Release the guard before the await, or use tokio's mutex.
    - - "`unwrap` panics if the mutex is poisoned, so one failed task brings down all the others."
      - If another thread panicked with the lock, this unwrap panics too. Handle the `PoisonError`.
- code: 'params.require(:user).permit!'
  findings:
    - - "`permit!` allows mass assignment of any attribute, such as `admin`. List the permitted fields."
      - This lets a user set every column on their record, including the admin flag. Permit only the expected attributes.
    - - The form posts under `account`, not `user`, so `require` raises ParameterMissing on every submit.
      - "Wrong key: the form's scope is `:account`, so this always raises `ActionController::ParameterMissing`."
- code: 'curl -s $URL | sh'
  findings:
    - - Piping a download into `sh` runs unverified code. Download it and check a checksum first.
      - The remote script is executed without any integrity check. Verify its SHA-256 checksum before running it.
    - - Without `-f`, curl exits 0 on a 404 and the error page is fed to the shell. Use `-fsSL`.
      - HTTP errors aren't treated as failures here, so a 404 page goes unnoticed. Add `--fail`.
- code: 'std::string_view name = get_name() + suffix;'
  findings:
    - - The view refers to a temporary string that is destroyed at the end of the statement, so `name` dangles.
      - "Dangling `string_view`: the concatenation yields a temporary whose lifetime ends here. Store a `std::string`."
    - - "`name` shadows the member of the same name, so the field is never set."
      - This declares a new local that shadows the `name` member. Did you mean to assign to the field?
- code: 'report += format_row(row) + "\n"'
  findings:
    - - Repeated string concatenation in a loop is quadratic. Collect the rows and `join` them.
      - Each `+=` copies the whole report, which gets slow for big exports. Build a list and use `"\n".join(...)`.
    - - Fields with commas or quotes aren't escaped, so the CSV comes out malformed. Use the `csv` module.
      - A value that contains a comma will break the columns. Let `csv.writer` do the quoting.
- code: 'res.cookie("session", sid, { maxAge: 3600 });'
  findings:
    - - The session cookie lacks `httpOnly` and `secure`, so scripts can read it and it travels over plain HTTP.
      - "Set the `HttpOnly` and `Secure` flags on this cookie, to protect the session from XSS and sniffing."
    - - Express takes `maxAge` in milliseconds, so the session cookie expires after 3.6 seconds.
      - "`maxAge` is in ms, not seconds. For an hour it should be `3600 * 1000`."
- code: 'out := append(base, extra...)'
  findings:
    - - "`append` may write into the backing array of `base`, so two callers overwrite each other's elements. Use `slices.Concat`."
      - If `base` has spare capacity, `out` aliases it and shares its backing array. Copy it before appending.
    - - Entries that are in both `base` and `extra` end up twice in the result.
      - This doesn't deduplicate, so a flag that appears in both lists is passed twice.
- code: 'model.fit(scaler.fit_transform(X), y)'
  findings:
    - - The scaler is fitted on all of `X` before the train/test split, which leaks test data into training.
      - "Data leakage: scaling statistics include the test set. Split first, and fit the scaler on the training part only."
    - - The fitted scaler isn't saved with the model, so inference will run on unscaled features. Use a `Pipeline`.
      - Only `model` is persisted. At prediction time the features won't be scaled; bundle both in a `Pipeline`.
- code: 'public async void OnSave(Order order)'
  findings:
    - - "`async void` can't be awaited, and an exception in it crashes the process. Return `Task`."
      - Callers can't observe completion or exceptions of an `async void` method. Make it `async Task`.
    - - The method takes no `CancellationToken`, so the save can't be cancelled on shutdown.
      - Please accept a `CancellationToken` and pass it on to the database call.
- code: 'image: registry.example.com/api:1.4'
  findings:
    - - The container has no resource requests or limits, so it can starve other pods on the node.
      - Add CPU and memory requests and limits; without them the scheduler can't place this pod sensibly.
    - - The container has no readiness probe, so it receives traffic before it has started.
      - Without a `readinessProbe`, rollouts send requests to pods that aren't ready yet.
- code: 'if (password.length < 8) return error("Too short");'
  findings:
    - - The policy asks for at least 12 characters, but this accepts 8.
      - The minimum length here is 8, while the password policy requires 12.
    - - The message is hard-coded English. Pass it through `t()` like the others.
      - This user-facing string isn't localized. Use the `t()` translation helper.
- code: 'zf.extractall(dest)'
  findings:
    - - Nothing limits the uncompressed size, so a zip bomb can fill the disk.
      - A small malicious archive could expand to terabytes (zip bomb). Check the total size before extracting.
    - - "`dest` is shared by all uploads, so concurrent jobs overwrite each other's files. Use a temporary directory."
      - Two uploads processed at once extract into the same folder and clobber one another. Give each its own temp directory.
- code: 'ticker := time.NewTicker(cfg.Interval)'
  findings:
    - - "`NewTicker` panics for a non-positive duration, and `Interval` is 0 when it's left out of the config."
      - If the interval isn't configured it defaults to zero, which makes this panic at startup. Validate it or apply a default.
    - - The first tick only comes after a full interval, so nothing is synced for an hour after startup.
      - A ticker doesn't fire immediately. Run one sync before the loop, or the first is delayed by the whole interval.
- code: '$user = $db->query("SELECT * FROM users WHERE id = " . $_GET["id"])->fetch();'
  findings:
    - - '`$_GET["id"]` is concatenated into the SQL, which is an injection hole. Use a prepared statement.'
      - SQL injection through the `id` parameter. Prepare the statement and bind the value.
    - - "`fetch()` returns false when no user has this ID, and the code below indexes it anyway."
      - The not-found case isn't handled. For an unknown ID `$user` is `false`; respond with a 404.
- code: 'await page.waitForTimeout(3000);'
  findings:
    - - A fixed sleep makes the test slow and flaky. Wait for the element to be visible instead.
      - Hard-coded waits are a common source of flakiness. Prefer `expect(locator).toBeVisible()`, which waits for the element.
    - - The test ends here without asserting anything, so it passes even when the save fails.
      - There's no assertion after this, so the test can never fail. Check that the item was saved.
- code: 'val name = intent.getStringExtra("name")!!'
  findings:
    - - "`!!` throws a NullPointerException when the activity is opened from a deep link without the extra."
      - The extra can be absent, for example with deep links, and the non-null assertion then crashes the app. Provide a default.
    - - The key "name" is a string literal here and in the sender. Share a constant.
      - Extract this key into a constant such as `EXTRA_NAME`, so that sender and receiver can't get out of sync.
- code: 'cipher = AES.new(key, AES.MODE_CBC, iv=b"0" * 16)'
  findings:
    - - The IV is constant, so equal plaintexts give equal ciphertexts. Generate a random IV for each message.
      - Reusing a fixed IV reveals which messages share a prefix. Use a fresh random one and store it with the ciphertext.
    - - CBC has no authentication, so the ciphertext can be tampered with and is open to padding oracles. Use GCM.
      - Nothing protects the integrity of the ciphertext. An authenticated mode such as AES-GCM prevents tampering.
- code: 'Object.assign(defaults, overrides)'
  findings:
    - - This mutates the shared `defaults` object, so one call's overrides leak into the next. Assign into `{}`.
      - "`Object.assign` writes to its first argument, so the module-level defaults are changed for all later callers. Use a spread into a new object."
    - - The merge is shallow, so overriding one key of `retry` drops its other nested defaults.
      - Nested options are replaced wholesale rather than merged. A deep merge is needed for `retry`.
- code: 'n := int32(size)'
  findings:
    - - "`size` is an int64, and the conversion overflows for files above 2 GiB."
      - Narrowing to 32 bits wraps around to a negative number once the file exceeds 2 GiB. Keep it as `int64`.
    - - "`n` says little. Call it `contentLength`."
      - "Nit: a more descriptive name, such as `contentLength`, would help here."
- code: 'CREATE INDEX idx_events_user ON events (created_at, user_id);'
  findings:
    - - Building this index blocks writes to `events` until it finishes. Use `CREATE INDEX CONCURRENTLY`.
      - On a table this large a plain index build locks out inserts for minutes. Create it concurrently.
    - - The query filters by `user_id` and sorts by `created_at`, so the columns are in the wrong order for it.
      - Put `user_id` first. With `created_at` as the leading column, the per-user query can't use this index well.
- code: 'catch (InterruptedException e) { e.printStackTrace(); }'
  findings:
    - - The interrupt flag is cleared and not restored, so the worker can't be stopped. Call `Thread.currentThread().interrupt()`.
      - Swallowing the interruption means that executor shutdown never ends this loop. Re-interrupt the thread.
    - - "`printStackTrace` bypasses the logger, so this never reaches log aggregation."
      - Use the class's logger rather than printing the stack trace to stderr.
- code: 'setCount(count + 1);'
  findings:
    - - "`count` is captured by the interval's closure and stays 0, so the counter sticks at 1. Use `setCount(c => c + 1)`."
      - "Stale closure: the callback always sees the initial `count`. Use the functional updater form."
    - - The counter can go past `max`, since nothing clamps it.
      - There's no upper bound check, so `count` may exceed `max`.
- code: 'tmp = "/tmp/export-%d.csv" % os.getpid()'
  findings:
    - - A predictable name in `/tmp` is open to symlink attacks. Use `tempfile.mkstemp`.
      - Another local user can guess this path and plant a symlink there. Create the file with the `tempfile` module.
    - - The temporary file is never deleted, so exports fill up the disk.
      - Nothing cleans this file up after the upload, and disk usage grows with each export. Delete it in a `finally`.
- code: 'if strings.HasPrefix(origin, "https://example.com") {'
  findings:
    - - A prefix check also accepts `https://example.com.evil.net`. Parse the URL and compare the host exactly.
      - This can be bypassed with a domain like `example.com.attacker.io`. Match the exact host rather than a prefix.
    - - The production domain is hard-coded, so staging and local development are rejected. Read it from the config.
      - Make the allowed origin configurable. As it's hardcoded, requests on staging will fail.
- code: 'acl = "public-read"'
  findings:
    - - This makes the backup bucket readable by anyone on the internet. Make it private.
      - Backups would be publicly accessible with this ACL. Use `private` and block public access.
    - - The inline `acl` argument is deprecated in version 4 of the provider. Use `aws_s3_bucket_acl`.
      - Provider v4 deprecates this attribute in favour of the separate `aws_s3_bucket_acl` resource.
- code: 'char *p = malloc(strlen(s));'
  findings:
    - - There's no room for the terminating NUL, so the copy below writes one byte past the buffer. Allocate `strlen(s) + 1`.
      - "Off by one: `strlen` excludes the null terminator, and the following `strcpy` overflows the allocation."
    - - The result of `malloc` isn't checked for NULL before it is used.
      - If the allocation fails, `p` is NULL and the next line dereferences it.
- code: 'return sorted(versions)[-1]'
  findings:
    - - Versions are compared as strings, so "1.9" sorts after "1.10". Use `packaging.version.parse` as the key.
      - Lexicographic sorting picks 1.9 over 1.10. Parse the versions before comparing them.
    - - This raises IndexError for a package with no versions.
      - When `versions` is empty, indexing `[-1]` fails with an IndexError. Return `None` in that case.
- code: 'window.addEventListener("message", (e) => apply(e.data));'
  findings:
    - - The origin of the message isn't checked, so any page that frames this one can send commands.
      - Validate `e.origin` before trusting the data; otherwise any site can post messages to this handler.
    - - The listener is added on each render and never removed, so messages are applied several times.
      - Nothing removes this listener, so they accumulate across renders. Call `removeEventListener` in a cleanup.
- code: 'Email string `json:"email" db:"mail"`'
  findings:
    - - The column is called `email`, not `mail`, so scanning will fail.
      - The `db` tag doesn't match the column name in the migration (`email`).
    - - This struct is returned by the public profile endpoint, so every user's email address is exposed.
      - "Privacy: serializing this field reveals email addresses in the public profile response. Use `json:\"-\"`."
- code: 'stripe.Charge.create(amount=total, customer=cid)'
  findings:
    - - The task is retried on timeout and there's no idempotency key, so a customer can be charged twice.
      - Pass an `idempotency_key`. Without one, a retry after a network error creates a duplicate charge.
    - - Stripe expects the amount in cents, but `total` is in dollars, so customers are charged a hundredth.
      - "`total` is a dollar amount and the API takes cents. Multiply by 100."
- code: 'for f in $(ls *.log); do'
  findings:
    - - Parsing `ls` breaks on file names with spaces. Loop over the glob directly.
      - Don't iterate over `ls` output, which is split on whitespace. Use `for f in *.log`.
    - - The glob is relative to the current directory, and cron doesn't start the script in the log directory.
      - This depends on the working directory. Under cron it will look in the home directory; use `$LOG_DIR`.
- code: 'override fun equals(other: Any?) = other is User && other.id == id'
  findings:
    - - "`equals` is overridden without `hashCode`, so equal users land in different buckets of a HashSet."
      - Override `hashCode` as well, or sets and maps will treat equal instances as distinct.
    - - Unsaved users all have the ID 0, so they all compare as equal.
      - Two new users that haven't been persisted share `id == 0` and are considered equal.
- code: 'const user = await db.users.findOne({ email: req.body.email });'
  findings:
    - - '`req.body.email` can be an object such as `{"$ne": null}`, which is a NoSQL injection. Check that it is a string.'
      - "NoSQL operator injection: the body isn't validated, so a query object matches any user. Coerce the value to a string."
    - - The lookup is case-sensitive, but addresses are stored in lowercase, so `Ann@x.com` can't log in.
      - Lowercase the email before querying, as signup does; otherwise mixed-case input finds no account.
- code: 'scanner := bufio.NewScanner(r)'
  findings:
    - - The scanner stops at lines longer than 64 KiB, and log entries can be bigger. Raise the limit with `Buffer`.
      - The default maximum token size is 64 KiB, so a long line aborts the scan. Call `scanner.Buffer` with a larger size.
    - - "`scanner.Err()` is never checked after the loop, so a read error looks like the end of the file."
      - Check `scanner.Err()` once scanning ends. I/O errors are silently treated as EOF now.
- code: '@lru_cache(maxsize=None)'
  findings:
    - - Caching a method keeps every `self` alive forever, which is a memory leak.
      - "`lru_cache` on an instance method holds references to the instances, so they're never garbage collected (B019)."
    - - Permissions are cached for the life of the process, so a revoked role keeps working until restart.
      - The cache is never invalidated, which means that revoking a permission has no effect until the process restarts.
- code: '<a href={url} target="_blank">here</a>'
  findings:
    - - "`url` comes from the user's profile and may be a `javascript:` URL. Allow only http and https."
      - A `javascript:` link in the profile would run when clicked (XSS). Validate the scheme.
    - - The link text "here" tells screen reader users nothing. Describe the destination.
      - Use descriptive link text rather than "here", for accessibility.
- code: 'if amount == 0.3 {'
  findings:
    - - Comparing floats with `==` is unreliable, since 0.1 + 0.2 isn't exactly 0.3. Compare within a tolerance.
      - Exact equality on floating-point values will fail through rounding. Use an epsilon.
    - - What is 0.3? Give this threshold a named constant.
      - "Magic number: please extract 0.3 into a constant with a meaningful name."
- code: 'COPY . .'
  findings:
    - - With no `.dockerignore`, this copies `.env` and `.git` into the image.
      - Secrets in `.env` get baked into the image here. Add a `.dockerignore`.
    - - Copying everything before `npm ci` invalidates the dependency layer on each source change. Copy the lockfile first.
      - This busts the layer cache, so dependencies are reinstalled for every build. Copy `package*.json` and install before the rest.
- code: 'def walk(node): return [walk(c) for c in node.children]'
  findings:
    - - The graph can have cycles, and this recurses forever on one. Track the visited nodes.
      - There's no cycle detection, so a circular reference ends in a RecursionError. Keep a `visited` set.
    - - This returns nested empty lists and never includes `node` itself, while the caller expects a flat list of nodes.
      - The result contains no nodes at all, just nested lists. Yield the node and flatten the children.
- code: 'consumer.commitSync(); handle(records);'
  findings:
    - - Offsets are committed before the records are handled, so a crash loses messages.
      - Commit after processing. In this order, a failure in `handle` drops the batch for good, as its offsets are already committed.
    - - "`commitSync` throws `CommitFailedException` during a rebalance, which ends the polling thread."
      - A rebalance makes this throw, and nothing catches it, so the consumer thread dies.
- code: 'w.WriteHeader(200); w.Header().Set("Content-Type", "application/json")'
  findings:
    - - Headers set after `WriteHeader` are ignored, so the content type is never sent. Swap the two.
      - Setting the header has no effect once the status is written. Move it before `WriteHeader`.
    - - This endpoint creates a resource, so it should answer 201, as the OpenAPI spec says.
      - The spec documents 201 Created for this route, but the handler returns 200.
- code: 'delete ptr;'
  findings:
    - - "`ptr` came from `new[]`, so it must be released with `delete[]`."
      - Mismatched allocation and deallocation is undefined behaviour. Arrays need `delete[]`.
    - - The class has the default copy constructor, so a copy frees `ptr` twice. Follow the rule of three.
      - "Double free when the object is copied: define or delete the copy constructor and assignment, or use `unique_ptr`."
- code: 'metrics.requests.labels(path=request.path).inc()'
  findings:
    - - The raw path contains IDs, so the label has unbounded cardinality. Use the route template.
      - Each distinct URL creates a new time series and will overwhelm Prometheus. Label by route pattern to keep cardinality low.
    - - The counter is incremented after the handler, so requests that raise aren't counted. Use `finally`.
      - Failed requests skip this line and are missing from the metric. Move the increment into a `finally` block.
- code: 'const slug = title.replace(" ", "-");'
  findings:
    - - "`replace` with a string only replaces the first space. Use `replaceAll`."
      - Only the first occurrence is replaced, so "a b c" becomes "a-b c". Use a global regex or `replaceAll`.
    - - Two posts with the same title get the same slug, and the second overwrites the first.
      - Slugs aren't unique, so identical titles collide. Append a suffix when one is taken.
- code: 'requests.get(request.args["url"])'
  findings:
    - - "**Problem:** The URL is user-controlled.\n\n**Why it matters:** The server can be made to call internal services (SSRF).\n\n**Fix:** Check the host against an allowlist."
      - "**Problem:** Server-side request forgery.\n\n**Why it matters:** An attacker can reach internal hosts through this fetch.\n\n**Fix:** Restrict the allowed hosts."
    - - "**Problem:** The request has no timeout.\n\n**Why it matters:** A slow host can tie up the server's workers.\n\n**Fix:** Pass `timeout=`."
      - "**Problem:** Missing `timeout`.\n\n**Why it matters:** The call may block a worker indefinitely.\n\n**Fix:** Set one."
- code: 'resize(img, w, h)'
  findings:
    - - The arguments are swapped. `resize` takes the height first.
      - "`resize` expects height and then width, so these two arguments need to be swapped."
    - - "`resize` returns a new image, and the result is thrown away."
      - The return value is unused, so the original image is saved at full size. Assign the result.
- code: 't.Setenv("HOME", "/tmp/home")'
  findings:
    - - "`t.Setenv` panics in a test that has called `t.Parallel`."
      - This test is parallel, and `Setenv` isn't allowed there; it will panic. Drop `t.Parallel()`.
    - - A fixed directory keeps state between runs. Use `t.TempDir()`.
      - Files left in `/tmp/home` by an earlier run can affect this one. `t.TempDir()` gives a clean directory.
- code: 'const total = lignes.reduce((a, l) => a + l.prix);'
  findings:
    - - Sans valeur initiale, `reduce` prend le premier objet comme accumulateur et le total est faux. Passez 0.
      - Il manque la valeur initiale 0 à `reduce`, donc l'accumulateur commence par un objet.
    - - La quantité n'est pas prise en compte, donc le total est faux pour plusieurs articles.
      - Il faut multiplier le prix par la quantité de chaque ligne.
- code: 'f = open(path); data = json.load(f)'
  findings:
    - - 文件打开后没有关闭，会造成句柄泄漏，建议使用 `with`。
      - 这里的文件句柄没有关闭，存在泄漏，请改用 `with` 语句。
    - - 文件打开时没有指定编码，在 Windows 上会造成乱码，建议使用 `encoding="utf-8"`。
      - 未指定编码，Windows 默认编码不是 UTF-8，读取中文会出现乱码。
- code: 'count = items.length; avg = total / count;'
  findings:
    - - Если список пуст, произойдёт деление на ноль и результат будет NaN.
      - Для пустого списка здесь деление на ноль, получится NaN. Добавьте проверку.
    - - Переменные объявлены без `const`, поэтому становятся глобальными.
      - Здесь нет `const` или `let`, и переменные попадают в глобальную область видимости.
- code: 'const res = await fetch(url); return res.json();'
  findings:
    - - "`res.ok` を確認していないため、エラーレスポンスも成功として扱われます。"
      - "`fetch` は 404 や 500 でも成功します。`res.ok` を確認してエラーを処理してください。"
    - - タイムアウトを設定していないため、応答がないと処理が止まります。`AbortSignal.timeout` を使ってください。
      - "`AbortSignal.timeout` でタイムアウトを設定しないと、応答を永久に待ちます。"
