# Model-written findings, model-labelled. See README.md.
- code: unused := int64(cancelled.Sub(start).Minutes() / 24)
  findings:
    - - '`unused` is never bounded to the period. Cancelling after `end` should refund 0, but nothing checks for it, and a date before `start` is not handled either. Clamp `unused` to `[0, total]`.'
      - Cancellation outside the period isn't handled, so the refund can be negative or exceed what was paid. Cancelling after `end` should refund 0. Clamp `unused` to `[0, total]`.
      - Cancelling after `end` yields a non-zero refund instead of the documented 0, and cancelling before `start` also gives an out-of-range amount. Clamp `unused` to `[0, total]` once it measures the remaining days.
    - - This measures the time already used (`start` to `cancelled`), not the time remaining, so later cancellations get larger refunds. Use `end.Sub(cancelled)`.
      - '`cancelled.Sub(start)` measures the time already used, so later cancellations get larger refunds. Use `end.Sub(cancelled)` for the unused time.'
      - Customers are refunded for the time they used, so an immediate cancellation gets nothing and a late one gets the most. Measure the remaining time with `end.Sub(cancelled)`.
    - - '`Minutes() / 24` does not give days: one day comes out as 60. Use `Hours() / 24`, as on line 13.'
      - '`Minutes() / 24` doesn''t give days: the count comes out 60 times too large. Use `Hours() / 24`, as for `total`.'
      - The day count is 60 times too large, which hugely inflates refunds, because minutes are divided by 24. Use `.Hours() / 24`, as for `total`.
- code: net := unused / total * p.MonthlyCents
  findings:
    - - '`unused / total` is integer division, so it truncates to 0 for any partial period and the customer gets nothing. Multiply first: `p.MonthlyCents * unused / total`.'
      - 'The integer division happens first, so `unused / total` truncates to 0 for any partial period. Multiply first: `p.MonthlyCents * unused / total`.'
      - 'Any partial period refunds nothing, because integer `unused / total` truncates to 0 when `unused < total`. Multiply first: `p.MonthlyCents * unused / total`.'
- code: return net - net*p.TaxPercent/1000
  findings:
    - - The tax is subtracted, but the doc says the refund includes the tax paid. Customers will be under-refunded. Add it to `net` instead.
      - The tax is subtracted, but the refund should include the tax paid on the unused days. Add it to `net` instead.
      - Customers have tax deducted from their refund when they should get it back. Add the tax to `net` instead of subtracting it.
    - - '`TaxPercent` is a percentage, so dividing by 1000 turns 20% into 2%. Divide by 100.'
      - '`TaxPercent` is a percentage, so dividing by 1000 turns 20% into 2%. Divide by 100.'
      - 'The tax portion is a tenth of what the customer paid: a `TaxPercent` of 20 is applied as 2%. Divide by 100.'
- code: q := "SELECT id FROM orders WHERE customer = '" + customer + "' ORDER BY created_at ASC"
  findings:
    - - 'Concatenating `customer` into the query allows SQL injection: a crafted value can read other customers'' orders. Use a placeholder (`customer = $1`), pass it as an argument and renumber the other placeholders.'
      - Concatenating `customer` into the query allows SQL injection and breaks on values containing a quote. Bind it as a parameter along with the limit and offset.
      - A crafted `customer` value can inject SQL and expose other customers' orders, and a name with an apostrophe breaks the query. Bind it as a parameter alongside the limit and offset.
    - - '`ASC` returns the oldest orders first, but the function promises newest first. Use `ORDER BY created_at DESC, id DESC`.'
      - '`ASC` returns the oldest orders first, but the function promises newest first. Use `ORDER BY created_at DESC`.'
      - Customers see their oldest orders first instead of the newest. Use `ORDER BY created_at DESC, id DESC`.
- code: rows, err := db.Query(q+" LIMIT $1 OFFSET $2", 50, page*50)
  findings:
    - - Pages start at 1, so `page*50` skips the first 50 orders on page 1. Use `(page-1)*50` and reject `page < 1`.
      - Pages are numbered from 1, so `page*50` makes page 1 skip the first 50 orders. Use `(page-1)*50` and reject pages below 1.
      - Page 1 skips the first 50 orders, so a customer with 50 or fewer sees none. Use an offset of `(page-1)*50`, with `page` at least 1.
- code: rows.Scan(id)
  findings:
    - - '`Scan` needs a pointer. Passing `id` by value fails on every row and leaves every returned ID as 0. Use `rows.Scan(&id)`.'
      - '`Scan` needs a pointer. Passing `id` by value fails on every row and leaves each ID as 0. Use `rows.Scan(&id)`.'
      - Every returned order ID is 0, because `Scan` cannot write to a non-pointer. Pass `&id`.
    - - The error from `Scan` is discarded, so a failed scan silently appends 0 as an order ID. Check it and return `nil, err`.
      - The error from `Scan` is discarded, and `rows.Err()` won't report it, so a failed scan yields a bogus ID with a nil error. Check the error and return it.
      - A failed scan gives callers a bogus ID of 0 with a nil error; `rows.Err()` does not report these failures. Check the error from `Scan` and return it.
- code: path := filepath.Join(dir, name)
  findings:
    - - '`name` comes from the client, and `filepath.Join` does not stop `../` from escaping `dir`. A client can overwrite any file the process can write. Require a single local filename (`filepath.IsLocal` and no separators), or open it through `os.Root`.'
      - '`name` is client-supplied and `filepath.Join` doesn''t confine it to `dir`, so `../` can overwrite files elsewhere. Reject names that fail `filepath.IsLocal`, or open the file through `os.Root`.'
      - A client can overwrite any file the process can write by supplying a name like `../../x`; `filepath.Join` does not confine the result to `dir`. Reject names that fail `filepath.IsLocal` or contain separators, or open the file through `os.Root`.
- code: f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o644)
  findings:
    - - The file is not truncated, so replacing a secret with a shorter one leaves the tail of the old value behind. Add `os.O_TRUNC`, or better, write a temporary file and rename it into place.
      - Without `O_TRUNC`, replacing a secret with a shorter one leaves the tail of the old one in the file. Add `os.O_TRUNC`, or better, write a temporary file and rename it into place.
      - Replacing a secret with a shorter one leaves the old tail in place and corrupts the value. Add `os.O_TRUNC`, or preferably write a temporary file and rename it over the target.
    - - Mode `0o644` makes the secret readable by other users, contrary to the owner-only guarantee. Use `0o600`, and make sure existing files end up with that mode too.
      - Mode `0o644` makes the secret readable by every local user. Use `0o600`, and tighten existing files too, since this mode applies only on creation.
      - Other local users can read the secret, because `0o644` is world-readable under the usual umask. Use `0o600`, and tighten existing files too, as the mode applies only on creation.
- code: return nil
  findings:
    - - A failed write returns `nil`, so the caller believes the secret was stored when it is missing or partial. Return `err`.
      - A failed write returns `nil`, so the caller believes the secret was stored when it is missing or partial. Return `err`.
      - Callers are told the secret was stored when the write failed, for example on a full disk. Return `err`.
    - - This return path never closes `f`, leaking a descriptor on each failed write. Close it before returning, or defer a close after opening.
      - This early return doesn't close `f`, leaking the descriptor when a write fails. Close it here or defer a close after opening.
      - Each failed write leaves a descriptor open until garbage collection, so repeated failures can exhaust them. Close `f` on this path too.
- code: return f.Close()
  findings:
    - - '`Close` does not flush data to disk, so a crash can lose the secret after `Put` has returned nil. Call `f.Sync()` and check its error before closing, and sync the directory for newly created files.'
      - '`Close` doesn''t flush to disk, so a crash can lose the secret after `Put` returns nil. Call `f.Sync()` and check its error before closing, and sync the directory for newly created files.'
      - A power loss can lose the secret after `Put` has returned nil, because `Close` does not flush to disk. Call and check `f.Sync()` before closing, and sync the directory for a new or renamed file.
- code: var env map[string]string
  findings:
    - - '`env` is nil, so the first assignment panics. Initialize it with `make`.'
      - The map is nil, so the first assignment panics. Initialize it with `make`.
      - The first valid setting panics because the map is nil. Initialise it with `make(map[string]string)`.
- code: if line == "" || regexp.MustCompile(`#`).MatchString(line) {
  findings:
    - - The regexp is recompiled for every line. Hoist it or use a plain string check.
      - The regexp is recompiled for every line. Hoist it or use a plain string check.
    - - This skips any line containing `#`, including `COLOR=#fff`. Use `strings.HasPrefix(line, "#")`.
      - This skips any line containing `#`, including `COLOR=#fff`. Use `strings.HasPrefix(line, "#")`.
      - Settings containing `#`, such as `COLOR=#fff`, are silently dropped. Use `strings.HasPrefix(line, "#")`.
- code: parts := strings.Split(line, "=")
  findings:
    - - Splitting on every `=` truncates values that contain one. Use `strings.Cut`.
      - Splitting on every `=` truncates values that contain one. Use `strings.Cut` or `SplitN(line, "=", 2)`.
      - Values containing `=`, such as URLs or padded base64, are truncated. Use `strings.SplitN(line, "=", 2)`.
- code: env[strings.ToLower(parts[0])] = parts[1]
  findings:
    - - '`parts[1]` panics on lines without `=`. Skip those lines.'
      - '`parts[1]` panics on lines without `=`. Skip those lines.'
      - A line without `=` panics instead of being skipped. Continue when `len(parts) < 2`.
    - - Keys should keep their case. Remove `strings.ToLower`.
      - Keys should keep their case. Remove `strings.ToLower`.
      - Lookups such as `env["API_KEY"]` miss because keys are lowercased. Remove `strings.ToLower`.
- code: body := bytes.NewReader(payload)
  findings:
    - - The first attempt consumes this reader, so retries send an empty body. Create it inside the loop.
      - The first attempt consumes the reader, so retries send an empty body. Create it inside the loop.
      - Retries send an empty body because the first attempt consumes the reader. Create a new reader inside the loop.
- code: for attempt := 1; attempt < 3; attempt++ {
  findings:
    - - '`attempt < 3` makes only two attempts. Use `<= 3`.'
      - '`attempt < 3` makes only two attempts. Use `<= 3`.'
      - Delivery gives up after two attempts instead of three. Use `attempt <= 3`.
- code: resp, err := c.Post(url, "text/plain", body)
  findings:
    - - The payload is JSON, so the content type should be `application/json`.
      - The JSON is sent as `text/plain`. Use `application/json`.
      - Receivers may reject or misparse the JSON because it is labelled `text/plain`. Send `application/json`.
- code: if resp.StatusCode == 200 && err == nil {
  findings:
    - - '`resp` is nil on transport errors, so this panics. Check `err` first.'
      - '`resp` is nil on a network error, so this panics. Check `err` first.'
      - A network error panics because `resp` is nil. Check `err` before reading `resp.StatusCode`.
    - - Only 200 counts as success, so 201, 202 and 204 are redelivered. Accept any 2xx.
      - Only 200 counts as success, so a 201 or 204 is redelivered. Accept any 2xx.
      - Webhooks accepted with 201, 202 or 204 are sent again and reported as failed. Accept any status from 200 to 299.
- code: time.Sleep(time.Duration(attempt) * 200 * time.Millisecond)
  findings:
    - - Failed responses never have their bodies closed, leaking connections. Close the body before retrying.
      - Failed responses' bodies are never closed, leaking connections. Close them before retrying.
      - Failed responses leak connections because their bodies are never closed. Close `resp.Body` before retrying.
- code: X = df.drop(columns=["customer_id"]).select_dtypes("number")
  findings:
    - - '`churned` is not dropped, so a numeric label stays in the features. The model will just read the answer and be useless on real customers. Drop both `customer_id` and `churned`.'
      - '`churned` isn''t dropped from the features. If it is stored as 0/1 it survives `select_dtypes`, so the model simply reads the answer and the score is meaningless. Drop both `customer_id` and `churned`.'
      - 'The model will score almost perfectly and be useless on real customers: a numeric `churned` column stays in `X`, so it learns from the answer. Drop `churned` along with `customer_id`.'
- code: X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.8, random_state=None)
  findings:
    - - '`test_size=0.8` trains on only 20% of customers, the reverse of the documented split. Use `test_size=0.2`.'
      - '`test_size=0.8` holds out 80% and trains on only 20%, the reverse of the docstring. Use `test_size=0.2`.'
      - The model is fitted on only 20% of customers instead of 80%, which makes its predictions weaker. Use `test_size=0.2`.
    - - '`random_state=None` gives a different split on each run, so results are not reproducible even though the forest is seeded. Pass a fixed seed such as `random_state=7`.'
      - '`random_state=None` gives a different split each run, so results aren''t reproducible even though the forest is seeded. Pass a fixed seed.'
      - Each run produces a different model and AUC, despite the promise of identical results. Give the split a fixed `random_state`; seeding the forest alone is not enough.
- code: auc = roc_auc_score(y_train, model.predict(X_train))
  findings:
    - - The AUC is computed on the training data, so it is heavily inflated and is not the holdout score promised. Evaluate on `X_test` and `y_test`.
      - The AUC is measured on the training data, so it is heavily inflated and isn't the promised holdout score. Evaluate on `X_test` and `y_test`.
      - The reported "holdout" AUC will be close to 1.0 however poorly the model generalises, because it is measured on the training rows. Score against `X_test` and `y_test`.
    - - ROC AUC needs scores to rank, but `predict` returns hard labels, reducing the curve to one threshold. Use `model.predict_proba(...)[:, 1]`.
      - '`predict` returns hard labels, which reduces the ROC curve to a single threshold and misstates the AUC. Use `model.predict_proba(...)[:, 1]`.'
      - The AUC misstates how well the model ranks customers, because `predict` returns hard labels and reduces the ROC curve to one threshold. Pass the positive-class probabilities from `predict_proba(...)[:, 1]`.
- code: 'if time.time() - job["last"] < job["every"]:'
  findings:
    - - The elapsed time is in seconds but `every` is in minutes, so jobs run 60 times too often. Compare against `job["every"] * 60`, as `next_due` does.
      - Elapsed seconds are compared with `every`, which is in minutes, so jobs run 60 times too often. Compare with `job["every"] * 60`, as `next_due` does.
      - Jobs run 60 times too often, because elapsed seconds are compared with an interval in minutes. Compare against `job["every"] * 60`, as `next_due` does.
- code: break
  findings:
    - - '`break` stops at the first job that is not due, so due jobs later in the list are delayed or starved. Use `continue`.'
      - '`break` stops at the first job that isn''t due, so due jobs later in the list are skipped. Use `continue`.'
      - One job that is not yet due blocks every job after it, so a daily job at the front holds the rest to a daily schedule. Use `continue` instead of `break`.
- code: worker = threading.Thread(target=job["fn"](*job["args"]), deamon=True)
  findings:
    - - This calls the job immediately on the scheduler thread and passes its return value as the target, so a slow or failing job blocks or kills the scheduler. Use `target=job["fn"], args=job["args"]`.
      - This calls the job immediately on the scheduler thread and passes its return value as the target, so a slow or failing job blocks or kills the scheduler. Use `target=job["fn"], args=job["args"]`.
      - A slow job stalls all the others and a failing one kills the scheduler, because the function is called here and only its return value goes to the thread. Pass `target=job["fn"], args=job["args"]`.
    - - '`deamon` is a typo, so `Thread` raises `TypeError` on the first due job and the scheduler stops. Use `daemon=True`.'
      - '`deamon` is misspelled, so `Thread` raises `TypeError` as soon as a job is due. Use `daemon=True`.'
      - The scheduler crashes with `TypeError` on the first due job, since `Thread` has no `deamon` argument. Spell it `daemon=True`.
- code: return max(job["last"] + job["every"] * 60 for job in self.jobs)
  findings:
    - - With no jobs registered this raises `ValueError` on an empty sequence. Pass `default=None` or handle the empty case explicitly.
      - With no jobs registered, this raises `ValueError` on the empty sequence. Pass `default=None` or handle that case explicitly.
      - Calling `next_due()` before any job is added raises `ValueError` on the empty sequence. Pass `default=None` and document that result.
    - - '`max` returns the job due last, not the one due next. Use `min`.'
      - '`max` returns the latest due time rather than the next one. Use `min`.'
      - Callers are told the latest due time, so anything waiting on it will miss earlier jobs. Use `min` instead of `max`.
- code: 'comments = Comment.order(created_at: :asc).offset(page * 25).limit(25)'
  findings:
    - - 'This sorts oldest first. Use `created_at: :desc`.'
      - '`:asc` returns oldest first. Use `:desc`.'
      - 'Readers get the oldest comments first instead of the newest. Use `created_at: :desc`.'
    - - Page 1 skips the first 25 comments. Use `(page - 1) * 25`.
      - Page 1 skips the first 25 comments. Use `(page - 1) * 25`.
      - The first 25 comments are unreachable because page 1 skips them. Use `offset((page - 1) * 25)`.
- code: 'render json: comments.map { |c| { id: c.id, body: c.body, author: c.user.name } }'
  findings:
    - - '`c.user` causes an N+1 query. Add `includes(:user)`.'
      - '`c.user` runs a query per comment (N+1). Add `includes(:user)`.'
      - Each page makes up to 25 extra queries to load authors. Add `includes(:user)`.
- code: Comment.find(params[:id]).update(params.require(:comment).permit!)
  findings:
    - - The result of `update` is ignored, so validation failures return 204. Return 422 on failure.
      - The result of `update` is ignored, so validation failures still return 204. Return 422 on failure.
    - - '`permit!` allows changing any attribute, including `user_id`. Use `permit(:body)`.'
      - '`permit!` allows changing any attribute, including `user_id`. Use `permit(:body)`.'
      - Clients can overwrite any attribute, including `user_id` to impersonate another author. Replace `permit!` with `permit(:body)`.
    - - Any signed-in user can edit anyone's comment. Use `current_user.comments.find`.
      - Any signed-in user can edit anyone's comment. Look it up through `current_user.comments`.
      - Any signed-in user can edit anyone else's comment. Look it up with `current_user.comments.find(params[:id])`.
- code: if ($file['size'] > 2 * 1024 || !in_array($file['type'], ['image/png', 'image/jpeg'], true)) {
  findings:
    - - '`$file[''type'']` is client-controlled, so any file can pass as an image. Check the contents with `finfo`.'
      - '`$file[''type'']` is client-supplied and easily spoofed. Check the contents with `finfo`.'
      - Users can upload any content, including PHP, by claiming an image MIME type. Check the actual bytes with `finfo` instead of trusting `$file['type']`.
    - - The limit is 2 KB, not 2 MB. Use `2 * 1024 * 1024`.
      - '`2 * 1024` is 2 KB, not 2 MB. Use `2 * 1024 * 1024`.'
      - Almost every real picture is rejected because the limit is 2 KB. Use `2 * 1024 * 1024`.
- code: move_uploaded_file($file['tmp_name'], __DIR__ . '/public/avatars/' . $file['name']);
  findings:
    - - Using the client's filename in a public directory allows uploading `.php` files or overwriting others' avatars. Generate a unique name with a safe extension.
      - Keeping the client's filename lets users place a `.php` file in the public directory or overwrite others' avatars. Generate a unique name with a safe extension.
      - An uploader can overwrite someone else's avatar or place an executable `.php` file in the public directory by choosing the filename. Generate a unique name with a server-chosen image extension.
    - - A failed move is ignored and still reported as saved. Check the return value before updating the database.
      - A failed move is ignored, so the script still reports success. Check the return value before updating the database.
      - Users see "Saved" even when the file could not be stored. Check the result of `move_uploaded_file` and fail before updating the database.
- code: $stmt->execute([$user->id, $file['name']]);
  findings:
    - - The parameters are swapped, so the intended user is not updated. Pass the filename first, then the ID.
      - The parameters are reversed, so the filename is used as the user ID. Pass the avatar first and `$user->id` second.
      - The user's avatar is never set, and a name like `7.png` can update user 7 on MySQL, because the parameters are swapped. Pass the filename first and `$user->id` second.
- code: echo '<p>Saved ' . $file['name'] . '</p>';
  findings:
    - - Echoing the raw filename allows XSS. Escape it with `htmlspecialchars`.
      - The filename is echoed unescaped, allowing XSS. Use `htmlspecialchars`.
      - A filename containing HTML can run script in the uploader's session. Escape it with `htmlspecialchars`.
- code: op.add_column("invoices", sa.Column("currency", sa.String(2), nullable=False))
  findings:
    - - '`String(2)` cannot hold three-letter codes. Use `String(3)`.'
      - '`String(2)` can''t hold three-letter codes. Use `String(3)`.'
      - Three-letter codes such as `USD` will be rejected or truncated. Use `sa.String(3)`.
    - - Adding a NOT NULL column without a default fails on a populated table. Add it as nullable, backfill, then make it required.
      - Adding a NOT NULL column with no default fails on a populated table. Add it as nullable, backfill, then set NOT NULL.
      - The migration fails on the populated table because existing rows have no value for this NOT NULL column. Add it as nullable, backfill, then set `nullable=False`.
- code: op.execute("UPDATE invoices SET currency = 'EUR' WHERE currency = NULL")
  findings:
    - - '`= NULL` never matches, so nothing is backfilled. Use `IS NULL`.'
      - '`= NULL` never matches, so nothing is backfilled. Use `IS NULL`.'
      - No invoices get backfilled because `= NULL` never matches. Use `IS NULL`.
    - - Existing invoices should become `'USD'`, not `'EUR'`.
      - Existing invoices should become `'USD'`, not `'EUR'`.
      - Existing invoices would be labelled as euros when they should be dollars. Backfill with `'USD'`.
- code: op.create_index("ix_invoices_currency", "invoices", ["currency"], unique=True)
  findings:
    - - A unique index prevents invoices from sharing a currency. Remove `unique=True`.
      - Many invoices share a currency, so a unique index will fail. Remove `unique=True`.
      - Index creation fails as soon as two invoices share a currency. Remove `unique=True`.
- code: op.drop_column("invoice", "currency")
  findings:
    - - The table is `invoices`, not `invoice`, so the downgrade fails.
      - The table is `invoices`, not `invoice`, so the downgrade fails.
      - Rollback fails because it targets the wrong table, `invoice`. Use `"invoices"`.
- code: const client = await pool.connect();
  findings:
    - - The client is never released, so each request leaks a connection until the pool is exhausted and requests hang. Use `pool.query(...)`, or call `client.release()` in a `finally`.
      - The client is never released, so each request permanently takes a connection until the pool runs out and requests hang. Use `pool.query(...)`, or call `client.release()` in a `finally` block.
      - The endpoint, and everything else using this pool, will hang after a handful of requests because the client is never released. Use `pool.query(...)`, or call `client.release()` in a `finally` block.
- code: WHERE customer_id = $1 AND status = '${status}' ORDER BY created_at ASC, id
  findings:
    - - '`status` comes from the query string and is interpolated into the SQL, allowing injection. Bind it as a parameter (`status = $4`).'
      - '`status` comes straight from the query string and is interpolated into the SQL, which allows injection. Use `status = $4` and pass it as a bound parameter.'
      - Any signed-in user can inject SQL through `?status=` and read other customers' data. Bind `status` as a query parameter instead of interpolating it.
    - - '`ASC` lists the oldest invoices first, but the endpoint promises newest first. Use `ORDER BY created_at DESC, id DESC`.'
      - '`created_at ASC` lists the oldest invoices first, but the endpoint promises newest first. Use `ORDER BY created_at DESC, id DESC`.'
      - Customers see their oldest invoices first instead of the newest. Use `ORDER BY created_at DESC, id DESC`.
- code: '[req.query.customerId, size, page * size],'
  findings:
    - - Pages start at 1, so `page * size` skips the first page and those invoices can never be fetched. Use `(page - 1) * size`.
      - Pages start at 1, so `page * size` skips the first page and those invoices can never be listed. Use `(page - 1) * size`.
      - The first page of invoices is unreachable, so customers with only a few see an empty list. Pages start at 1, so use an offset of `(page - 1) * size`.
    - - The customer ID comes from the query string, so any signed-in user can read another customer's invoices. Take it from the authenticated user established by `requireUser`.
      - The customer ID comes from the query string, so any signed-in user can read another customer's invoices. Take it from the identity established by `requireUser`.
      - Any signed-in user can list someone else's invoices by changing `?customerId=`. Take the customer ID from the identity established by `requireUser`.
- code: const order = JSON.parse(msg!.content.toString());
  findings:
    - - '`JSON.parse` is outside the `try`, so a malformed message causes an unhandled rejection and is never acked or nacked. It can crash the worker on every redelivery. Catch parse errors and call `ch.nack(msg, false, false)`.'
      - '`JSON.parse` is outside the `try`. A malformed message causes an unhandled rejection and is never acked or nacked, so it can crash the worker again on each redelivery. Catch parse errors and dead-letter the message.'
      - One malformed message can crash the worker again on every redelivery, because `JSON.parse` throws outside the `try` and nothing handles the rejection. Catch parse errors and dead-letter the message with `ch.nack(msg, false, false)`.
    - - amqplib passes `null` when the broker cancels the consumer. `msg!` only silences the type checker, so this throws and causes an unhandled rejection. Handle `msg === null` first.
      - amqplib passes `null` when the broker cancels the consumer, for example when the queue is deleted. `msg!` only silences the compiler, so this throws an unhandled rejection. Check for `null` and handle the cancellation first.
      - The worker crashes when the broker cancels the consumer, for example on queue deletion, because amqplib then passes `null`. Replace `msg!` with a null check that logs the cancellation and resubscribes or shuts down cleanly.
- code: for (let attempt = 0; attempt <= MAX_ATTEMPTS; attempt++) {
  findings:
    - - Counting from 0 with `<=` makes six attempts rather than five. Use `attempt < MAX_ATTEMPTS`.
      - Counting from 0 with `<= MAX_ATTEMPTS` makes six attempts instead of five. Use `attempt < MAX_ATTEMPTS`.
      - A failing order is sent to shipping six times instead of the documented five. Use `attempt < MAX_ATTEMPTS`.
- code: await new Promise((r) => setTimeout(r, (2 ^ attempt) * 1000));
  findings:
    - - '`^` is XOR, so the delays are 2, 3, 0, 1, 6... seconds instead of doubling from 1. Use `2 ** attempt * 1000`.'
      - '`^` is XOR, so the delays are 2, 3, 0, 1, 6 seconds instead of doubling from 1s. Use `2 ** attempt * 1000`.'
      - Retries wait 2, 3, 0, 1 and 6 seconds instead of backing off, because `^` is XOR. Use `2 ** attempt * 1000`.
- code: ch.nack(msg!, true, true);
  findings:
    - - The third argument (`requeue`) is `true`, so a failing order returns to the queue and retries forever instead of being dead-lettered. Pass `false`.
      - The third argument, `requeue = true`, puts the failed order back on the queue, so it retries forever and is never dead-lettered. Pass `false`.
      - Permanently failing orders loop forever and never reach the dead-letter queue, because they are requeued. Pass `false` for the third argument, `requeue`.
    - - The second argument (`allUpTo`) is `true`, which also nacks every earlier unacknowledged message on the channel. Orders still being processed can be redelivered and shipped twice. Pass `false`.
      - The second argument, `allUpTo = true`, also nacks every earlier unacknowledged message. With a prefetch of 20 that includes orders still being shipped, risking duplicate shipments and a channel error when they are acked. Pass `false`.
      - One failed order also rejects every earlier unacknowledged message on the channel. Orders still being processed can ship twice, and their later acks will close the channel. Pass `false` for the second argument, `allUpTo`.
- code: const durations = samples.map((s) => s.durationMs).sort();
  findings:
    - - '`sort()` compares values as strings by default, so 1000 comes before 200 and the percentile is wrong. Use `.sort((a, b) => a - b)`.'
      - '`sort()` without a comparator orders numbers as strings, so 1000 comes before 200 and the percentile is wrong. Use `.sort((a, b) => a - b)`.'
      - The reported percentile comes from the wrong sample, because the default sort compares strings and puts 1000 before 200. Use `.sort((a, b) => a - b)`.
- code: const p95Seconds = durations[Math.floor(durations.length * 0.095)] ?? 0;
  findings:
    - - '`0.095` selects the 9.5th percentile, greatly understating tail latency. Use `0.95`.'
      - '`0.095` selects the 9.5th percentile rather than the 95th, which hides slow requests. Use `0.95`, e.g. the index `Math.ceil(durations.length * 0.95) - 1`.'
      - Slow requests are hidden from operators because this picks the 9.5th percentile rather than the 95th. Use `0.95`, for example the index `Math.ceil(durations.length * 0.95) - 1`.
    - - '`p95Seconds` holds a value in milliseconds, so it is 1000 times too large for its name. Divide by 1000 or rename it to `p95Ms`.'
      - The durations are in milliseconds but the value is returned as `p95Seconds`, making it 1000 times too large. Divide by 1000 or rename it `p95Ms`.
      - Dashboards and alerts will see latency 1000 times too high, because `p95Seconds` holds milliseconds. Divide by 1000, or rename the field to `p95Ms`.
- code: const meanMs = durations.reduce((a, b) => a + b, 0) / durations.length;
  findings:
    - - An empty window computes `0 / 0`, giving `NaN` rather than the documented zero. Divide by `durations.length || 1` or return early.
      - An empty window computes `0 / 0`, so `meanMs` is `NaN` instead of the documented zero. Divide by `durations.length || 1` or return early.
      - An empty window reports `NaN` for the mean, or `null` in JSON, instead of the documented zero. Guard the division with `durations.length || 1`.
- code: const errorPercent = samples.filter((s) => s.status > 500).length / (samples.length || 1);
  findings:
    - - '`> 500` leaves out status 500 itself, so the error rate is undercounted. Use `>= 500`.'
      - '`> 500` leaves out status 500 itself, so the most common server error isn''t counted. Use `>= 500`.'
      - An outage made up of HTTP 500 responses reports no errors, because `> 500` excludes them. Use `>= 500`.
    - - This yields a fraction from 0 to 1, but `errorPercent` is documented as 0 to 100. Multiply by 100.
      - This is a fraction from 0 to 1, but `errorPercent` is documented as 0 to 100. Multiply by 100.
      - The error rate is 100 times too low, so a total outage reads as 1% and alerts may never fire. Multiply the fraction by 100.
- code: 'const from = await db.wallet.findUniqueOrThrow({ where: { id: fromId } });'
  findings:
    - - Nothing checks that `userId` owns the source wallet, so callers can drain anyone's funds. Verify ownership.
      - Nothing checks that the source wallet belongs to `userId`, so callers can drain anyone's wallet. Verify ownership.
      - Any user can drain someone else's wallet by supplying its ID. Verify that the source wallet belongs to `userId`.
- code: if (from.balanceCents <= cents) throw new HttpError(500, "Insufficient funds");
  findings:
    - - Insufficient funds is a client error, not a 500. Return 409 or 422.
      - Insufficient funds is a client error, not a 500. Return 409 or 422.
      - Insufficient funds looks like a server failure, triggering alerts and client retries. Return a 4xx such as 422.
    - - '`<=` rejects transferring the exact balance. Use `<`.'
      - '`<=` rejects transferring the exact balance. Use `<`.'
      - Users cannot transfer their full balance. Use `<` instead of `<=`.
- code: 'db.wallet.update({ where: { id: fromId }, data: { balanceCents: { decrement: cents } } }),'
  findings:
    - - The balance check is outside the transaction, so concurrent transfers can overdraw. Make the debit conditional on sufficient balance and abort otherwise.
      - The balance is checked outside the transaction, so concurrent transfers can overdraw. Make the decrement conditional on `balanceCents >= cents` and abort if it doesn't match.
      - Concurrent transfers can overdraw the wallet because the balance check is outside the transaction. Make the debit conditional on `balanceCents >= cents` and roll back if no row matches.
- code: 'db.ledger.create({ data: { userId, fromId: toId, toId: fromId, amountCents: cents / 100 } }),'
  findings:
    - - '`fromId` and `toId` are swapped, so the ledger records the transfer backwards.'
      - '`fromId` and `toId` are swapped, so the ledger records the transfer backwards.'
      - The ledger records every transfer in the wrong direction. Pass `fromId` and `toId` unswapped.
    - - '`cents / 100` stores dollars in `amountCents`. Pass `cents`.'
      - '`cents / 100` stores dollars in `amountCents`. Pass `cents`.'
      - 'The ledger records a hundredth of the amount moved, or rejects the fractional value. Use `amountCents: cents`.'
- code: const key = `forecast:${city.toLowerCase()}`;
  findings:
    - - The cache key omits `units`, so metric and imperial requests share an entry. Add it to the key.
      - The key omits `units`, so metric and imperial requests share one cache entry. Include it.
      - Callers can get a cached forecast in the wrong units because both systems share a key. Include `units` in it.
- code: 'const res = await fetch(`${BASE}/forecast?city=${city}&units=metric`, { signal: AbortSignal.timeout(5000) });'
  findings:
    - - '`units=metric` is hard-coded, so imperial requests get metric data. Use the `units` argument.'
      - '`units=metric` is hard-coded, so imperial requests get metric data. Use the `units` argument.'
      - Callers asking for imperial get metric values. Send `units=${units}`.
    - - '`city` is not encoded, so `&` or `#` alters the query. Use `encodeURIComponent`.'
      - '`city` isn''t URL-encoded, so `&` or `#` alters the query. Use `encodeURIComponent`.'
      - A city containing `&` or `#` breaks the query or injects parameters. Use `encodeURIComponent(city)`.
- code: const forecast = await res.json();
  findings:
    - - Error responses are cached and returned as forecasts. Check `res.ok` first.
      - Error responses are returned and cached as forecasts. Check `res.ok` first.
      - Upstream error bodies are returned and cached as forecasts. Throw when `!res.ok` before parsing.
- code: await redis.set(key, forecast, "EX", TTL_MS);
  findings:
    - - '`EX` takes seconds, so this caches for almost seven days. Use `PX`.'
      - '`EX` takes seconds, so this caches for almost seven days. Use `PX`.'
      - Forecasts stay cached for almost seven days because `EX` takes seconds. Use `"PX"` with `TTL_MS`.
    - - The object is stored as `[object Object]`, so `JSON.parse` fails on cache hits. Use `JSON.stringify(forecast)`.
      - The object is stored as `[object Object]`, so `JSON.parse` fails on cache hits. Use `JSON.stringify(forecast)`.
      - Caching breaks because the object is rejected or stored as `[object Object]`, which `JSON.parse` cannot read. Store `JSON.stringify(forecast)`.
- code: private final Map<String, Integer> onHand = new HashMap<>();
  findings:
    - - This `HashMap` is shared by all request threads without synchronization, so concurrent writes can lose entries or corrupt it. Use a `ConcurrentHashMap`, or guard all access with one lock.
      - All request threads share this `HashMap` with no synchronization. Concurrent writes can lose entries, and the check-then-update in `reserve` lets two threads take the same stock. Make both methods `synchronized`, or use a `ConcurrentHashMap` with atomic `merge`/`compute` calls. Changing the map type alone won't fix the race.
      - 'Concurrent requests can oversell stock or lose updates: two threads can both pass the check in `reserve` on this unguarded map. Make both methods `synchronized`, or use atomic `compute` and `merge` calls on a `ConcurrentHashMap`. Changing only the map type would leave the race.'
- code: onHand.put(sku, quantity);
  findings:
    - - '`put` replaces the existing stock, so receiving 5 with 10 on hand leaves 5. Use `onHand.merge(sku, quantity, Integer::sum)`.'
      - '`put` overwrites the existing stock, so receiving 5 units with 10 on hand leaves 5 rather than 15. Use `onHand.merge(sku, quantity, Integer::sum)`.'
      - Each delivery erases the stock already on hand, so receiving 5 on top of 100 leaves 5. Use `onHand.merge(sku, quantity, Integer::sum)`.
- code: if (onHand.get(sku) > quantity) {
  findings:
    - - Non-positive quantities aren't rejected as the Javadoc requires. A negative quantity passes this check and increases the stock. Add `if (quantity <= 0) return false;` first.
      - A negative quantity succeeds and creates stock that does not exist, and zero also returns true. Return false up front when `quantity <= 0`.
    - - '`>` refuses a reservation for exactly the remaining stock, so the last unit can never be reserved. Use `>=`.'
      - '`>` rejects a reservation for exactly the remaining stock, so the last unit can never be reserved. Use `>=`.'
      - Customers can never reserve the last unit, since a request for exactly the available stock is refused. Use `>=`.
    - - '`get` returns `null` for an unknown SKU, so unboxing throws `NullPointerException` instead of returning `false`. Check for null or use `getOrDefault(sku, 0)`.'
      - For an unknown SKU, `get` returns `null` and unboxing throws a `NullPointerException` instead of returning `false` as documented. Use `onHand.getOrDefault(sku, 0)` or check for null first.
      - Reserving an unknown SKU throws `NullPointerException` instead of returning false, because the null lookup is unboxed. Use `getOrDefault(sku, 0)` or check for null.
- code: String code = String.valueOf(new Random().nextInt(100000));
  findings:
    - - '`java.util.Random` is predictable and not safe for password reset codes. Use a shared `SecureRandom`.'
      - '`java.util.Random` is predictable and isn''t safe for a code that grants account access. Use a shared `SecureRandom`.'
      - Reset codes may be predicted and used to take over accounts, because `java.util.Random` is not cryptographically secure. Use `SecureRandom`.
    - - '`nextInt(100000)` gives one to five digits, never the documented six. Use `String.format("%06d", random.nextInt(1_000_000))`.'
      - 'This never produces six digits: `nextInt(100000)` returns 0 to 99999 and the value isn''t padded. Use a bound of `1_000_000` and format with `%06d`.'
      - 'Users never receive a six-digit code: values run from 0 to 99999, so a six-digit form will reject them and they are easier to guess. Use `String.format("%06d", random.nextInt(1_000_000))`.'
- code: long expiresAtMillis = System.currentTimeMillis() + 15 * 60;
  findings:
    - - '`15 * 60` is added to a millisecond timestamp, so the code expires after 0.9 seconds. Use `Duration.ofMinutes(15).toMillis()`.'
      - '`15 * 60` is in seconds but is added to a millisecond timestamp, so the code expires after 900 ms. Use `TimeUnit.MINUTES.toMillis(15)`.'
      - Codes expire after 0.9 seconds, before anyone can use them, because seconds are added to a millisecond timestamp. Add `Duration.ofMinutes(15).toMillis()`.
- code: String values = "('" + email + "', '" + code + "', " + expiresAtMillis + ")";
  findings:
    - - Concatenating `email` into the SQL allows injection, including inserting a chosen reset code for another account. Use a `PreparedStatement` with bound parameters.
      - Concatenating `email` into the statement allows SQL injection and breaks on valid addresses containing an apostrophe. Use a `PreparedStatement` and bind all three values.
      - A crafted email can inject SQL and plant a known reset code for another account, and a valid address with an apostrophe breaks the insert. Bind the values with a `PreparedStatement`.
- code: db.createStatement().executeQuery("INSERT INTO reset_codes VALUES " + values);
  findings:
    - - '`executeQuery` expects a result set, so it throws `SQLException` for this `INSERT`. Use `executeUpdate`.'
      - '`executeQuery` expects a result set, which this `INSERT` doesn''t produce, so the driver throws `SQLException` and the code is never returned. Use `executeUpdate`.'
      - Reset requests fail with `SQLException` on standard drivers, because `executeQuery` expects a result set and this INSERT returns none. Use `executeUpdate`.
    - - The `Statement` is never closed, so database resources accumulate while the connection stays open. Use try-with-resources.
      - The `Statement` is never closed, so each call leaks driver and database resources for as long as the connection lives. Create it in try-with-resources.
      - Each request leaves a statement open, which can exhaust cursors or memory on a long-lived connection. Close it with try-with-resources.
- code: private static final Cart cart = new Cart();
  findings:
    - - The static cart shares state between tests, making them order-dependent. Create a new one for each test.
      - The static cart shares state between tests, making results order-dependent. Create a fresh one per test.
      - Results can depend on test order because items and coupons carry over in the static cart. Create a fresh `Cart` in `@BeforeEach`.
- code: assertEquals(cart.total(), 19.90 * 0.10);
  findings:
    - - Expected and actual are swapped, making failures misleading. Put `cart.total()` second.
      - Expected and actual are swapped, so failure messages will mislead. Put `cart.total()` second.
      - Failures will mislead by reporting expected and actual backwards. Put the expected value first and `cart.total()` second.
    - - '`19.90 * 0.10` is the discount, not the discounted total. Expect `17.91`.'
      - 10% off leaves `19.90 * 0.90`. This expects the discount amount rather than the total.
      - A correct cart fails this test because it expects the discount rather than the discounted total. Expect 17.91 (`19.90 * 0.90`).
    - - Exact comparison of doubles is fragile. Pass a delta.
      - Exact comparison of doubles can fail on rounding. Pass a delta.
      - Floating-point rounding can fail the test on a correct total. Compare with a delta such as `0.001`.
- code: try { cart.add("pen", 2.50); fail("expected rejection"); } catch (Throwable expected) { }
  findings:
    - - '`catch (Throwable)` swallows the error from `fail()`, so this test always passes. Use `assertThrows`.'
      - '`catch (Throwable)` swallows the error from `fail()`, so this test always passes. Use `assertThrows` with the specific exception.'
      - This test can never fail because `catch (Throwable)` also swallows the error from `fail()`. Use `assertThrows` with the specific exception type.
    - - '`2.50` is positive, so rejection of negative prices is never tested. Use `-2.50`.'
      - '`2.50` isn''t negative, so the rejection is never exercised. Use `-2.50`.'
      - Accepting negative prices would go unnoticed because the test adds a valid one. Use `-2.50`.
- code: var offset = transform.position - GameObject.Find("Player").transform.position;
  findings:
    - - '`Find` returns null once the player is destroyed, so this throws every frame. Add a null check.'
      - '`Find` returns null once the player is destroyed, so this throws every frame. Return early when there is no player.'
      - Once the player dies, every turret throws `NullReferenceException` each frame. Return early when the player is null.
    - - '`GameObject.Find` searches the scene every frame. Cache the player reference.'
      - '`GameObject.Find` searches the scene every frame for every turret. Cache the player reference.'
      - Frame rate suffers as every turret searches the scene on every frame. Cache the player's transform instead of calling `GameObject.Find` in `Update`.
    - - The offset points away from the player, so shells fire backwards. Swap the operands.
      - The subtraction is reversed, so shells fly away from the player. Use player position minus turret position.
      - Shells fly away from the player because the vector is reversed. Subtract the turret's position from the player's.
- code: if (offset.sqrMagnitude > rangeMeters || Time.time < nextShot) return;
  findings:
    - - Comparing squared distance with `rangeMeters` shrinks the range to about 4.5 m. Compare with `rangeMeters * rangeMeters`.
      - Squared distance is compared with an unsquared range, giving about 4.5 m instead of 20 m. Compare with `rangeMeters * rangeMeters`.
      - The turret only reaches about 4.5 m instead of 20 m because the distance is squared. Compare with `rangeMeters * rangeMeters`.
- code: nextShot = Time.deltaTime + shotsPerSecond;
  findings:
    - - '`Time.deltaTime` is the frame duration, so after about four seconds the turret fires every frame. Use `Time.time`.'
      - '`Time.deltaTime` is the frame duration, so after the first few seconds the turret fires every frame. Use `Time.time`.'
      - After about four seconds of play, the turret fires every frame. Base `nextShot` on `Time.time`, not `Time.deltaTime`.
    - - '`shotsPerSecond` is a rate, not an interval. Add `1f / shotsPerSecond`.'
      - '`shotsPerSecond` is a rate, not an interval. Add `1f / shotsPerSecond`.'
      - The cooldown is four seconds instead of a quarter second because the rate is used as an interval. Add `1f / shotsPerSecond`.
- code: private readonly Dictionary<string, (decimal Rate, DateTime At)> cache = new();
  findings:
    - - '`Dictionary` is not safe for concurrent writes. Use `ConcurrentDictionary`.'
      - '`Dictionary` isn''t safe for the concurrent access promised here. Use `ConcurrentDictionary` or a lock.'
      - Concurrent requests can corrupt this cache or throw, since `Dictionary` is not thread-safe. Use `ConcurrentDictionary`.
- code: if (cache.TryGetValue(source, out var hit) && (DateTime.Now - hit.At).Minutes < 10)
  findings:
    - - '`.Minutes` wraps every hour, so stale entries look fresh again. Use `.TotalMinutes`.'
      - '`.Minutes` wraps every hour, so a 65-minute-old entry looks fresh. Use `TotalMinutes`.'
      - A 65-minute-old rate is served as fresh because `.Minutes` wraps every hour. Use `.TotalMinutes`.
    - - Local `DateTime.Now` is compared with a UTC timestamp, skewing the age. Use `DateTime.UtcNow`.
      - '`DateTime.Now` is compared with a UTC timestamp, skewing the age by the local offset. Use `UtcNow`.'
      - Rates expire at the wrong time on non-UTC hosts because local time is compared with a UTC timestamp. Use `DateTime.UtcNow`.
    - - The key omits `target`, so different pairs return each other's rates. Key on `(source, target)` here and on line 15.
      - The key omits `target`, so USD/EUR and USD/GBP share one rate. Key on both currencies here and on line 15.
      - A USD/JPY request can get the cached USD/EUR rate. Key both the lookup and the write on `(source, target)`.
- code: 'var rate = feed.FetchAsync(source: target, target: source).Result;'
  findings:
    - - '`.Result` blocks the thread and can deadlock. Use `await`.'
      - '`.Result` blocks the thread and can deadlock. Use `await`.'
      - Blocking on `.Result` can deadlock callers or starve the thread pool under load. Use `await`.
    - - '`source` and `target` are swapped, so this fetches the inverse rate.'
      - '`source` and `target` are swapped, which fetches the inverse rate.'
      - 'Callers get the inverse exchange rate because the currencies are swapped. Pass `source: source, target: target`.'
- code: if buf.is_empty() {
  findings:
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
- code: let len = u16::from_le_bytes([buf[1], buf[2]]) as usize;
  findings:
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
- code: let payload = buf[2..2 + len].to_vec();
  findings:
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
- code: 'Some((Frame { kind: buf[0], payload }, len))'
  findings:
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
- code: micros.sort_by(|a, b| b.cmp(a));
  findings:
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
- code: let mean_ms = (total / 1000 / micros.len() as u128) as f64;
  findings:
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
- code: let p95_ms = micros[micros.len() / 100 * 95] / 1_000_000;
  findings:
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
- code: if (now - it->second.stored < std::chrono::milliseconds(ttl_seconds))
  findings:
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
- code: cache.erase(it);
  findings:
    - - |-
        **Critical: Iterator is used after erase**

        `erase` invalidates `it`, and the loop then increments it, which is undefined behaviour. Remove `++it` from the loop header and use `it = cache.erase(it)`, incrementing only when the entry is kept.
      - |-
        **Critical: Iterator is used after erase**

        `erase` invalidates `it`, so the loop's `++it` is undefined behaviour. Use `it = cache.erase(it)` and only increment when nothing was erased.
      - |-
        **Critical: The iterator is used after erase**

        The janitor can crash or corrupt memory, because the loop increments an invalidated iterator. Use `it = cache.erase(it)` and increment only when nothing was erased.
- code: mu.unlock(); return cache.size();
  findings:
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
- code: return std::accumulate(p.scores.begin() + 1, p.scores.end(), 0);
  findings:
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
- code: '[](Player a, Player b) { return total(a) <= total(b); });'
  findings:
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
- code: players.resize(n);
  findings:
    - - |-
        issue (blocking): `resize` adds blank players

        When `n` exceeds the player count, the result is padded with default-constructed entries. Use `players.resize(std::min(n, players.size()))`.
      - |-
        issue (blocking): `resize` pads the result with blank players

        When `n` exceeds the player count, default-constructed entries are added. Resize to `std::min(n, players.size())`.
      - |-
        issue (blocking): Short lists are padded with blank players

        When there are fewer than `n` players, nameless entries appear on the leaderboard. Use `players.resize(std::min(n, players.size()))`.
- code: while [[ $tries < 30 ]]; do
  findings:
    - - |-
        issue (blocking): The loop compares strings

        Inside `[[ ]]`, `<` is lexicographic, so even a numeric counter would stop at 4. Use `(( tries < 30 ))`.
      - |-
        issue (blocking): The retry count is compared as a string

        `<` inside `[[ ]]` is lexicographic, so a numeric counter would stop at 4 because "4" sorts after "30". Use `(( tries < 30 ))`.
      - |-
        issue (blocking): The retry limit is compared as a string

        With a working counter the script gives up after four tries, because `"4"` sorts after `"30"`. Use `(( tries < 30 ))`.
- code: if curl -s --max-time 5000 -o /dev/null "$url"; then
  findings:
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
- code: tries=$tries+1; sleep 2m
  findings:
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
- code: echo "service did not become healthy" >&2
  findings:
    - - |-
        issue (blocking): The failure path exits 0

        The script ends with the status of `echo`, so callers carry on with an unhealthy service. Add `exit 1`.
      - |-
        issue (blocking): The script exits 0 on failure

        The final `echo` succeeds, so callers treat an unhealthy service as ready. Add `exit 1` after it.
      - |-
        issue (blocking): Failure exits with status 0

        Callers proceed as though the service were healthy, because the script ends with a successful `echo`. Add `exit 1`.
- code: accounts.where("trial_ends_at < ?", 3.hours.from_now).find_each do |account|
  findings:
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
- code: days_left = (Time.current - account.trial_ends_at).to_i / 3600
  findings:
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
- code: account.reminded_at = Time.current
  findings:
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
- code: rescue Exception => e
  findings:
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
- code: key = args
  findings:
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
- code: 'with threading.Lock():'
  findings:
    - - |-
        **High: A new lock is created on every call**

        Threads never contend for the same lock, so nothing is protected. Create `self.lock = threading.RLock()` in `__init__` and use `with self.lock:` here.
      - |-
        **Major: Lock protects nothing**

        Each call creates its own lock, so threads never exclude each other. Create one `threading.RLock()` in `__init__` and acquire it here.
      - |-
        **High: The lock excludes nobody**

        Concurrent callers duplicate work and overwrite each other's entries, because each call creates its own lock. Create `self._lock = threading.RLock()` in `__init__` and use it here; re-entrancy lets cached functions call each other.
- code: 'if entry and time.monotonic() - entry[0] > self.ttl_ms:'
  findings:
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
- code: self.items[key] = (time.monotonic(), value)
  findings:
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
- code: $user = $this->db->query("SELECT id FROM users WHERE email = '$email'")->fetch(PDO::FETCH_ASSOC);
  findings:
    - - |-
        issue (blocking): SQL injection through `$email`

        The address is interpolated directly into the query. Use a prepared statement with a bound parameter.
      - |-
        issue (blocking): The email address allows SQL injection

        `$email` is interpolated straight into the query. Use a prepared statement with a bound parameter.
      - |-
        issue (blocking, security): SQL injection through the email address

        An unauthenticated caller can rewrite this query to read data or select another user's ID for the reset. Use a prepared statement with `WHERE email = ?` and bind `$email`.
- code: return 'No account with that address.';
  findings:
    - - |-
        issue (blocking): The response reveals whether the account exists

        The distinct message allows account enumeration, contrary to the docblock. Return the same text on both paths.
      - |-
        issue (blocking): The response reveals whether an account exists

        Unknown addresses get a different message, which allows account enumeration and contradicts the docblock. Return the same text in both cases.
      - |-
        issue (blocking, security): The response reveals which accounts exist

        Anyone can enumerate registered addresses by comparing the two messages, contrary to the docblock. Return the same neutral message on both paths.
- code: $token = md5((string) time());
  findings:
    - - |-
        issue (blocking): The reset token is predictable

        Anyone who knows roughly when the request was made can compute `md5(time())` and take over the account. Use `bin2hex(random_bytes(32))`.
      - |-
        issue (blocking): The reset token is predictable

        Anyone who knows roughly when the request was made can compute `md5(time())` and take over the account. Use `bin2hex(random_bytes(32))`.
      - |-
        issue (blocking, security): Reset tokens are predictable

        An attacker can request a reset for a victim, compute the token from the current time and take over the account. Generate it with `bin2hex(random_bytes(32))`.
- code: $stmt->execute([$user['id'], $token, time() + 30]);
  findings:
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
- code: $this->mailer->send($email, 'Reset your password', "http://{$_SERVER['HTTP_HOST']}/reset?token=$token");
  findings:
    - - |-
        issue (blocking): The reset link trusts the Host header

        A requester can supply their own host so that the victim's link sends the token to them. Build the link from a configured HTTPS base URL.
      - |-
        issue (blocking): The reset link trusts the Host header

        The requester controls `HTTP_HOST` and can make the victim's link send its token to another domain. Build the link from a configured HTTPS base URL.
      - |-
        issue (blocking, security): The reset link uses an untrusted origin

        A forged `Host` header makes the victim's email link to an attacker's site, which receives the token on click. Build the link from a configured `https://` base URL instead of `http://` plus `HTTP_HOST`.
- code: hours = shifts.sum { |s| (s.started_at.to_i - s.ended_at.to_i) / 3600 }
  findings:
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
- code: (hours * rate_cents + overtime * rate_cents * 1.5).round
  findings:
    - - |-
        issue (blocking): Overtime is paid at 2.5 times the rate

        `hours` already includes the overtime at the base rate. Add only the 0.5 premium, or cap regular hours at 40.
      - |-
        issue (blocking): Overtime is paid at 2.5 times the rate

        `hours` already includes overtime at the base rate, and another 1.5 is added on top. Use a premium of `0.5`.
      - |-
        issue (blocking): Overtime is paid at 2.5 times the rate

        Overtime is overpaid because `hours` already includes those hours at the base rate. Add only a 0.5 premium, or use `hours - overtime` for base pay.
- code: csv = CSV.open(path, "a")
  findings:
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
- code: csv << [e.id, gross_cents(e.shifts_this_week, e.rate_cents)]
  findings:
    - - |-
        issue (blocking): Cents are written under `gross_dollars`

        Every amount appears 100 times too large. Convert to dollars with two decimal places before writing.
      - |-
        issue (blocking): Cents are written in the dollars column

        The header says `gross_dollars`, so every figure is 100 times too large. Convert to dollars with two decimals.
      - |-
        issue (blocking): Cents are written under `gross_dollars`

        Anything trusting the header will pay 100 times too much. Convert the value to dollars with two decimal places before writing it.
- code: stamp = datetime.now().strftime("%Y-%M-%d_%I%M%S")
  findings:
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
- code: subprocess.run(f"pg_dump -Fc {db_name} -f {target}", shell=True, check=False)
  findings:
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
- code: 'for old in sorted(directory.glob("*.dump"), key=lambda p: p.stat().st_mtime)[keep:]:'
  findings:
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
- code: if (form.password.length <= 12) setError("Use at least 12 characters");
  findings:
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
- code: await register(form);
  findings:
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
- code: '<label>Password <input type="text" value={form.password} onChange={(e) => setForm({ password: e.target.value })} /></label>'
  findings:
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
- code: if (!open) return null;
  findings:
    - - |-
        **High: Early return makes the hook conditional**

        `useEffect` is only called while the modal is open, which breaks the Rules of Hooks when `open` changes. Move this return below the effect, check `open` inside the effect and add it to the dependencies.
      - |-
        **Critical: Early return makes the hook conditional**

        `useEffect` is only called while `open` is true, which breaks the Rules of Hooks when the modal toggles. Move this return below the effect and check `open` inside it.
      - |-
        **High: The hook is called conditionally**

        Toggling `open` changes which hooks run, which can raise React errors and skip effect cleanup. Move this return below `useEffect`, and check `open` inside the effect with it listed as a dependency.
- code: document.addEventListener("keydown", (e) => e.key === "Esc" && onClose());
  findings:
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
- code: <FocusTrap>
  findings:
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
- code: <div role="dialog" aria-modal="true" aria-hidden={open} aria-labelledby="modal-heading">
  findings:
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
- code: const date = `${start.getDay()}/${start.getMonth()}/${start.getFullYear()}`;
  findings:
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
- code: const minutes = Math.round((start - end) / 1000);
  findings:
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
- code: await onCancel(booking.id);
  findings:
    - - |-
        **Medium: A failed cancellation leaves the button disabled**

        If `onCancel` rejects, `setBusy(false)` is skipped and the user cannot retry. Wrap the call in `try` and reset `busy` in `finally`.
      - |-
        **Major: Failed cancellation leaves the button disabled**

        If `onCancel` rejects, `setBusy(false)` is skipped and the user cannot retry. Wrap the call in `try` and reset `busy` in `finally`.
      - |-
        **Medium: A failed cancel leaves the button disabled**

        If `onCancel` rejects, `setBusy(false)` never runs, so the user cannot retry and is not told why. Reset `busy` in a `finally` block and show the error.
- code: 'on: pull_request_target'
  findings:
    - - |-
        issue (blocking): Untrusted PR code runs in a privileged workflow

        `pull_request_target` combined with checking out the PR head lets a fork run its npm scripts with the base repository's token. Use `pull_request`.
      - |-
        issue (blocking): Untrusted PR code runs in a privileged workflow

        `pull_request_target` runs with the base repository's token, and this job checks out the PR head and runs its npm scripts. Any fork author can execute code with that access. Use `pull_request`.
      - |-
        issue (blocking, security): Fork code runs in a privileged context

        Anyone who opens a PR can run code with the base repository's token, because this trigger is combined with checking out the PR head and running its npm scripts. Use `pull_request`.
- code: 'permissions: write-all'
  findings:
    - - |-
        issue (blocking): The token has far more access than it needs

        `write-all` lets any step modify the repository, although this job only runs tests. Use `permissions: { contents: read }`.
      - |-
        issue (blocking): The token has far more permission than needed

        `write-all` lets any compromised step modify the repository, although this job only reads code. Use `permissions: { contents: read }`.
      - |-
        issue (blocking, security): The token can write to everything

        A compromised dependency or test could push code or alter releases. This job only needs `permissions: { contents: read }`.
- code: 'run: npm test 2>&1 > test.log || true'
  findings:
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
- code: 'run: echo "Checked ${{ github.event.pull_request.title }}" >> "$GITHUB_OUTPUT"'
  findings:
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
- code: RUN apt-get install curl
  findings:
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
- code: COPY --from=builder /app/dist ./dist
  findings:
    - - |-
        issue (blocking): There is no `builder` stage

        The stage is named `build`, so Docker tries to pull an image called `builder`. Use `--from=build`.
      - |-
        issue (blocking): No stage is named `builder`

        The first stage is `build`, so Docker tries to pull an image called `builder` and fails. Use `--from=build`.
      - |-
        issue (blocking): There is no stage named `builder`

        The build fails when Docker tries to pull an external image called `builder`. Use `--from=build`.
- code: HEALTHCHECK --interval=30s --timeout=3s CMD curl -fsS http://localhost:8080/health || exit 0
  findings:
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
- code: CMD ["node", "--inspect=0.0.0.0:9229", "dist/server.js"]
  findings:
    - - |-
        issue (blocking): The debugger is exposed in production

        The inspector has no authentication and listens on all interfaces, so anyone who can reach port 9229 can run code. Remove `--inspect`.
      - |-
        issue (blocking): The debugger is exposed in production

        `--inspect=0.0.0.0:9229` gives unauthenticated code execution to anyone who can reach that port. Remove the flag.
      - |-
        issue (blocking, security): The debugger is open in production

        Anyone who can reach port 9229 on the container can run code and read secrets without authenticating. Remove `--inspect=0.0.0.0:9229`.
- code: fun start() = manager.requestLocationUpdates(LocationManager.NETWORK_PROVIDER, 5L, 0f, this)
  findings:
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
- code: distanceKm += last!!.distanceTo(location)
  findings:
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
- code: fun stop() { last = null }
  findings:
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
- code: val clash = stays.any { it.checkIn < stay.checkOut && it.checkOut >= stay.checkIn }
  findings:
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
- code: stays.add(stay)
  findings:
    - - |-
        **High: Rejected stays are still stored**

        The stay is added before `check` throws, so a failed booking blocks later ones. Move this line below the check.
      - |-
        **Major: Rejected stays are stored**

        The stay is added before `check(!clash)`, so a refused booking remains in the list and blocks later ones. Move `stays.add(stay)` below the check.
      - |-
        **High: Rejected bookings are saved**

        A failed booking stays in the list and blocks later guests from those dates. Move `stays.add(stay)` below `check(!clash)`.
- code: val nights = stay.checkOut.dayOfYear - stay.checkIn.dayOfYear + 1
  findings:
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
- code: center.removeAllPendingNotificationRequests()
  findings:
    - - |-
        issue (blocking): All other reminders are deleted

        This cancels every pending notification for the app, including those for other medicines. Remove the call, or remove only this medicine's identifier.
      - |-
        issue (blocking): Scheduling deletes every other reminder

        `removeAllPendingNotificationRequests()` cancels the reminders for all other medicines, which the doc promises to keep. Remove this call.
      - |-
        issue (blocking): Scheduling erases every other reminder

        Adding one medicine silently cancels the reminders for all the others, so users miss doses. Remove this call; adding a request with the same identifier already replaces the old one.
- code: 'let trigger = UNTimeIntervalNotificationTrigger(timeInterval: intervalHours * 60, repeats: false)'
  findings:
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
- code: 'try? await center.add(UNNotificationRequest(identifier: "dose", content: content, trigger: trigger))'
  findings:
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
- code: cutoff = time.time() - keep_days * 3600
  findings:
    - - |-
        issue (blocking): `keep_days` is treated as hours

        Multiplying by 3,600 makes the default cutoff 30 hours. Use 86,400 seconds a day.
      - |-
        issue (blocking): `keep_days` is treated as hours

        3600 seconds is one hour, so the default cutoff is 30 hours ago rather than 30 days. Multiply by 86400.
      - |-
        issue (blocking): Retention is calculated in hours

        The 30-day cutoff is really 30 hours, so logs are removed far too early. Multiply by 86400.
- code: 'if ".log" in name and os.path.getatime(path) > cutoff:'
  findings:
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
- code: subprocess.run(f"tar czf {destination}/{name}.tgz {path}", shell=True)
  findings:
    - - |-
        issue (blocking): Shell injection through file names

        Paths are interpolated unquoted, so metacharacters run commands and spaces break the archive. Pass an argument list without `shell=True`, or use `tarfile`.
      - |-
        issue (blocking): File names can inject shell commands

        Paths are interpolated unquoted into a shell command, so spaces break it and `;` or `$(...)` in a name executes code. Pass an argument list and drop `shell=True`.
      - |-
        issue (blocking, security): File names are interpreted by the shell

        Anyone who can create a file in this folder can run commands as the archiver, and ordinary names with spaces break the command. Pass an argument list without `shell=True`, or use `tarfile`.
- code: os.remove(path)
  findings:
    - - |-
        issue (blocking): The log is deleted even when archiving fails

        The exit status of `tar` is ignored, so a full disk or missing destination loses the only copy. Pass `check=True` to `subprocess.run`.
      - |-
        issue (blocking): The log is deleted even if archiving fails

        The exit status of `tar` is ignored, so a full disk or missing destination loses the log permanently. Pass `check=True` to `subprocess.run`.
      - |-
        issue (blocking): Logs are deleted even when archiving fails

        A full disk or missing destination destroys the only copy, because tar's exit status is ignored. Pass `check=True` and delete only after it succeeds.
- code: const top = players.sort((a, b) => a.score - b.score).slice(0, 10);
  findings:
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
- code: 'list.innerHTML += `<li>#${index} ${player.nickname}: ${player.score}</li>`;'
  findings:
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
