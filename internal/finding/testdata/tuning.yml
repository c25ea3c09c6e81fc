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
