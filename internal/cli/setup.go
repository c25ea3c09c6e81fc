package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/safeoutputs/safe-outputs/internal/agent/setup"
	"github.com/safeoutputs/safe-outputs/internal/artifact"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/runner"
	"github.com/safeoutputs/safe-outputs/internal/schema"
)

func init() {
	commands = append(commands, func(w *Process) *cobra.Command {
		step := func(name, help string, run func(*job, context.Context) error) *cobra.Command {
			return &cobra.Command{Use: name, Short: help, Args: cobra.NoArgs, RunE: func(command *cobra.Command, _ []string) error {
				j := newJob(w, actionOptions(w.Env))
				defer j.cleanUp()
				if err := run(j, command.Context()); err != nil {
					j.log.Annotate(runner.Error, explain(err))
					return exitBadInput
				}
				return nil
			}}
		}
		var o recordOptions
		serve := &cobra.Command{
			Use: "serve SOCKET", Short: "Record until finish connects to the socket", Args: cobra.ExactArgs(1),
			RunE: func(command *cobra.Command, args []string) error {
				record := func(ctx context.Context) error { return newJob(w, o.Options).record(ctx, o, nil) }
				return setup.Serve(command.Context(), args[0], record)
			},
		}
		addRecordFlags(serve, &o)
		command := &cobra.Command{Use: "setup", Short: "Run as the setup action, reading INPUT_* and the runner's variables", Hidden: true}
		command.AddCommand(serve,
			step("start", "Start the recorder, and lead the job's later steps to it", (*job).startRecording),
			step("finish", "Stop the recorder, and upload the proposals", (*job).finishRecording))
		return command
	})
}

// What the setup action keeps in its folder.
const (
	proposalsFolder = "proposals"
	recorderLog     = "recorder.log"
)

func (j *job) startRecording(ctx context.Context) error {
	if err := j.checkSetup(); err != nil {
		return err
	}
	folder, err := os.MkdirTemp(j.Env["RUNNER_TEMP"], "safe-outputs-agent-")
	if err != nil {
		return err
	}
	if j.policyFile, err = j.onDisk(ctx, "policy-file", j.policyFile, folder); err != nil {
		return err
	}
	if err := j.saveCeiling(ctx, folder); err != nil {
		return err
	}
	in, err := j.prepareOffline(ctx)
	if err != nil {
		return err
	}
	binary, err := os.Executable()
	if err != nil {
		return err
	}
	workTree, _ := j.Env.Input("work-tree")
	if workTree, err = filepath.Abs(strings.TrimSpace(workTree)); err != nil {
		return err
	}
	file := filepath.Join(folder, proposalsFolder, AgentOutputName)
	flags := []string{"--policy=" + j.policyFile, "--output=" + file, "--work-tree=" + workTree}
	if trigger := j.run.Trigger; j.target == "" && trigger.LookedUp {
		j.target = strconv.Itoa(trigger.Number) // the recorder and the server may have no token to find it with
	}
	if j.ceilingFile != "" {
		flags = append(flags, "--ceiling="+j.ceilingFile)
	}
	if j.target != "" {
		flags = append(flags, "--target="+j.target)
	}
	variables, err := j.startRecorder(binary, folder, flags)
	if err != nil {
		return err
	}
	outputs, err := j.schemaOutputs(in.Policy)
	if err != nil {
		return err
	}
	outputs["api-url"], outputs["output-file"] = variables["GITHUB_API_URL"], file
	outputs["variables"] = setup.Lines(j.Env, variables)
	if j.artifactName != "" && j.artifactName != artifact.DefaultName {
		flags = append(flags, "--artifact-name="+j.artifactName)
	}
	if outputs["mcp-config"], err = setup.QuotableJSON(setup.MCPConfig(j.Env, binary, append([]string{"mcp"}, flags...))); err != nil {
		return err
	}
	j.log.Print("From here on, this job's writes through gh, git push and GitHub's API are recorded as proposals.")
	return errors.Join(j.Env.SetOutputs(outputs), j.Env.AddPath(filepath.Dir(binary)))
}

// checkSetup refuses now what would otherwise lose the agent's work at the job's end.
func (j *job) checkSetup() error {
	switch err := errors.Join(j.describeRun(), j.connect()); {
	case err != nil:
		return err
	case j.policyFile == "":
		return errors.New("there is no policy, so nothing is allowed. Set the policy-file input")
	case j.service == nil:
		return errors.New("this runner offers no artifact service. Use \"safe-outputs record\", and hand on its folder yourself")
	case strings.ContainsAny(j.artifactName, "\":<>|*?\\/\r\n"):
		return fmt.Errorf(`artifact-name is %q. A name can't hold any of " : < > | * ? \ /`, j.artifactName)
	}
	return nil
}

// onDisk saves a policy from the commit that the writer will read it from, since a checkout may hold another.
func (j *job) onDisk(ctx context.Context, input, file, folder string) (string, error) {
	if filepath.IsAbs(file) {
		return file, nil
	}
	committed, err := j.fetchPolicy(ctx, input, file)
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, input, filepath.FromSlash(committed.path))
	return path, runner.WriteFile(path, committed.content)
}

// startRecorder leads the later steps to a new recorder, and gives its variables.
func (j *job) startRecorder(binary, folder string, flags []string) (map[string]string, error) {
	// The path of a socket must be short, which RUNNER_TEMP may not be.
	sockets, err := os.MkdirTemp("", "safe-outputs-")
	if err != nil {
		return nil, err
	}
	socket := filepath.Join(sockets, "stop")
	recorder := exec.Command(binary, append([]string{"setup", "serve", socket}, flags...)...)
	for name, value := range j.Env {
		// The agent can read the variables of a process of its own user, and the runtime token can write artifacts and caches.
		// The token that reads the policy may reach further than the agent's.
		if !strings.HasPrefix(name, "ACTIONS_") && name != "INPUT_GITHUB-TOKEN" {
			recorder.Env = append(recorder.Env, name+"="+value)
		}
	}
	var agent struct {
		Login string `env:"INPUT_WRITER-LOGIN"`
		User  string `env:"INPUT_AGENT-USER"`
	}
	j.Env.Fill(&agent)
	if agent.Login != "" {
		recorder.Args = append(recorder.Args, "--writer-login="+agent.Login)
	}
	if agent.User != "" {
		recorder.Args = append(recorder.Args, "--agent-user="+agent.User)
		recorder.Env = append(recorder.Env, "GH_TOKEN="+j.token, "GH_ENTERPRISE_TOKEN="+j.token)
	}
	variables, err := setup.Start(recorder, filepath.Join(folder, recorderLog))
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(sockets))
	}
	script := filepath.Join(folder, "bash-env")
	return variables, errors.Join(
		j.Env.SaveState(map[string]string{"binary": binary, "folder": folder, "socket": socket}),
		runner.WriteFile(script, []byte(setup.BashEnv(j.Env, variables))),
		j.Env.Export(variables),
		j.Env.Export(map[string]string{"BASH_ENV": filepath.ToSlash(script)}))
}

func (j *job) schemaOutputs(rules *policy.Policy) (map[string]string, error) {
	output := schema.Output(rules)
	plain, err := setup.QuotableJSON(output)
	if err != nil {
		return nil, err
	}
	outputs := map[string]string{"schema": plain}
	if err := schema.MakeStrict(output); err != nil {
		j.log.Print("The output strict-schema is empty: " + err.Error())
		return outputs, nil
	}
	outputs["strict-schema"], err = setup.QuotableJSON(output)
	return outputs, err
}

// finishRecording uploads what there is, whatever became of the agent or the recorder.
func (j *job) finishRecording(ctx context.Context) error {
	folder, socket := j.Env["STATE_folder"], j.Env["STATE_socket"]
	if folder == "" || socket == "" {
		return errors.New("no recorder was started. This command is the post step of the setup action")
	}
	stopped := setup.Stop(socket)
	// The folder is empty unless the recorder was killed.
	_, _ = os.Remove(socket), os.Remove(filepath.Dir(socket))
	if log, _ := os.ReadFile(filepath.Join(folder, recorderLog)); len(log) > 0 {
		j.log.Print(string(log))
	}
	name := cmp.Or(j.artifactName, "agent")
	err := j.uploadFolder(ctx, folder, name)
	if errors.Is(err, artifact.ErrNameTaken) {
		err = fmt.Errorf("%w. Give each agent's job its own artifact-name, and its writer the same", err)
	}
	if err != nil {
		err = fmt.Errorf("the proposals can't be uploaded as the artifact %s: %w", name, err)
	}
	return errors.Join(stopped, err)
}

func (j *job) uploadFolder(ctx context.Context, folder, name string) error {
	if err := j.connect(); err != nil || j.service == nil {
		return cmp.Or(err, errors.New("this runner offers no artifact service"))
	}
	spool, err := os.CreateTemp(folder, "artifact-")
	if err != nil {
		return err
	}
	j.cleanups = append(j.cleanups, spool.Close)
	if err := setup.Pack(spool, filepath.Join(folder, proposalsFolder)); err != nil {
		return err
	}
	size, err := spool.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	upload := artifact.Upload{Name: name, MediaType: artifact.ZipType, Content: io.NewSectionReader(spool, 0, size)}
	if _, err := j.service.Upload(ctx, upload); err != nil {
		return err
	}
	j.log.Print(fmt.Sprintf("Uploaded the proposals as the artifact %s (%d bytes).", name, size))
	return nil
}
