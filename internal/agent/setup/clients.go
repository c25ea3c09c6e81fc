package setup

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/runner"
)

// BashEnv is a script for BASH_ENV, which bash runs as it starts. The runner puts its own GITHUB_API_URL and
// GITHUB_GRAPHQL_URL back before each step, whatever GITHUB_ENV says, and this is the first chance to replace them.
func BashEnv(env runner.Env, variables map[string]string) string {
	var script strings.Builder
	if earlier := env["BASH_ENV"]; earlier != "" {
		fmt.Fprintf(&script, "[ ! -f %s ] || . %[1]s\n", quote(earlier))
	}
	for _, name := range []string{"GITHUB_API_URL", "GITHUB_GRAPHQL_URL"} {
		// A value that a script has chosen for its own commands stays.
		fmt.Fprintf(&script, "[ \"${%s-}\" != %s ] || export %[1]s=%[3]s\n", name, quote(env[name]), quote(variables[name]))
	}
	return script.String()
}

// Lines spells variables as NAME=value lines, for a sandbox that takes its variables as an input.
// The sandbox lacks the settings that env has for git, so the recorder's own are counted from 0.
func Lines(env runner.Env, variables map[string]string) string {
	earlier, _ := strconv.Atoi(env["GIT_CONFIG_COUNT"]) // the recorder has refused any text but a number
	lower := func(digits string) string {
		number, _ := strconv.Atoi(digits) // the recorder wrote it
		return strconv.Itoa(number - earlier)
	}
	var lines []string
	for name, value := range variables {
		if name == "GIT_CONFIG_COUNT" {
			value = lower(value)
		} else if strings.HasPrefix(name, "GIT_CONFIG_") {
			at := strings.LastIndexByte(name, '_') + 1
			name = name[:at] + lower(name[at:])
		}
		lines = append(lines, name+"="+value)
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// runVariables describe the run, and hold no secret.
var runVariables = []string{
	"ACTOR", "API_URL", "BASE_REF", "EVENT_NAME", "EVENT_PATH", "GRAPHQL_URL", "HEAD_REF", "REF", "REF_NAME",
	"REPOSITORY", "REPOSITORY_OWNER", "RUN_ATTEMPT", "RUN_ID", "RUN_NUMBER", "SERVER_URL", "SHA", "WORKFLOW", "WORKFLOW_REF",
}

// MCPServer is how an MCP client starts a server.
type MCPServer struct {
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env"`
}

// MCPConfig is the configuration that MCP clients share. It names the run's variables, since many clients pass on none.
func MCPConfig(env runner.Env, binary string, args []string) map[string]map[string]MCPServer {
	server := MCPServer{Command: binary, Args: args, Env: map[string]string{}}
	for _, name := range runVariables {
		if value := env["GITHUB_"+name]; value != "" {
			server.Env["GITHUB_"+name] = value
		}
	}
	return map[string]map[string]MCPServer{"mcpServers": {"safe-outputs": server}}
}

// QuotableJSON is one line of JSON that a workflow can put between single quotes.
func QuotableJSON(value any) (string, error) {
	encoded, err := json.Marshal(value)
	return strings.ReplaceAll(string(encoded), "'", `\u0027`), err
}
