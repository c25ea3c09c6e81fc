package adopt_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/safeoutputs/safe-outputs/internal/adopt"
)

const lock = `jobs:
  safe_outputs:
    runs-on: ubuntu-slim
    steps:
      - name: Download agent output artifact
        uses: actions/download-artifact@v8
        with:
          name: agent
      - name: Process Safe Outputs
        uses: actions/github-script@v9
        env:
          GH_AW_SAFE_OUTPUTS_HANDLER_CONFIG: '{"add_comment":{}}'
        with:
          script: await main();
`

func ExampleLock() {
	files := fstest.MapFS{"triage.lock.yml": {Data: []byte(lock)}}
	action, err := adopt.ParseAction("acme/safe-outputs@v1")
	if err != nil {
		log.Fatal(err)
	}
	result, err := adopt.Lock("triage.lock.yml", adopt.Options{Action: action, Runtime: adopt.Node, ReadFile: files.ReadFile})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(result.Content))
	// Output:
	// jobs:
	//   safe_outputs:
	//     runs-on: ubuntu-slim
	//     steps:
	//       - name: Process Safe Outputs
	//         uses: acme/safe-outputs/node@v1
	//         env:
	//           GH_AW_SAFE_OUTPUTS_HANDLER_CONFIG: '{"add_comment":{}}'
	//         with:
	//           artifact-name: "agent"
}
