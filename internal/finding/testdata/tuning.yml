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
