//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

type object = map[string]any

type peerVariables struct {
	IssueNumber         int
	IssueID, SubIssueID string
	Input               struct {
		Branch          struct{ BranchName string }
		Message         struct{ Headline string }
		ExpectedHeadOid string
		FileChanges     struct {
			Additions []struct {
				Path     string
				Contents []byte
			}
		}
	}
}

// answerForPeer serves the three GraphQL calls that gh-aw makes and we don't, through the fake's REST API at no delay.
func (f *front) answerForPeer(w http.ResponseWriter, body []byte) bool {
	var request struct {
		Query     string
		Variables peerVariables
	}
	if json.Unmarshal(body, &request) != nil {
		return false
	}
	var data object
	switch v := request.Variables; {
	case strings.Contains(request.Query, "issue(number: $issueNumber)"):
		data = object{"repository": object{"issue": object{"id": fmt.Sprint(v.IssueNumber)}}}
	case strings.Contains(request.Query, "addSubIssue("):
		child := f.rest(http.MethodGet, "issues/"+v.SubIssueID, nil)
		linked := f.rest(http.MethodPost, "issues/"+v.IssueID+"/sub_issues", object{"sub_issue_id": child["id"]})
		data = object{"addSubIssue": object{"subIssue": linked}}
	case strings.Contains(request.Query, "createCommitOnBranch("):
		data = object{"createCommitOnBranch": object{"commit": object{"oid": f.commit(v)}}}
	default:
		return false
	}
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(object{"data": data}) == nil
}

func (f *front) commit(v peerVariables) any {
	var entries []object
	for _, file := range v.Input.FileChanges.Additions {
		entries = append(entries, object{"path": file.Path, "mode": "100644", "type": "blob", "content": string(file.Contents)})
	}
	base, _ := f.rest(http.MethodGet, "git/commits/"+v.Input.ExpectedHeadOid, nil)["tree"].(object)
	tree := f.rest(http.MethodPost, "git/trees", object{"base_tree": base["sha"], "tree": entries})
	commit := f.rest(http.MethodPost, "git/commits",
		object{"message": v.Input.Message.Headline, "tree": tree["sha"], "parents": []string{v.Input.ExpectedHeadOid}})
	f.rest(http.MethodPatch, "git/refs/heads/"+v.Input.Branch.BranchName, object{"sha": commit["sha"]})
	return commit["sha"]
}

// rest gives nil on failure, which the check of the final state then notices.
func (f *front) rest(method, path string, body object) (reply object) {
	encoded, _ := json.Marshal(body)
	request, err := http.NewRequest(method, f.github.URL+"/repos/"+githubtest.Home+"/"+path, bytes.NewReader(encoded))
	if err != nil {
		return nil
	}
	request.Header.Set("Authorization", "Bearer "+githubtest.JobToken)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil
	}
	defer func() { _ = response.Body.Close() }()
	_ = json.NewDecoder(response.Body).Decode(&reply)
	return reply
}
