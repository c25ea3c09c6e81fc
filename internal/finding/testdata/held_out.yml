# Model-written findings, model-labelled. See README.md.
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
