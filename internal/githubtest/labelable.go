package githubtest

import (
	"fmt"
	"net/http"
	"slices"
)

func init() {
	relabeling("addLabelsToLabelable", func(present, named []string) []string { return slices.Concat(present, lacking(named, present)) })
	relabeling("removeLabelsFromLabelable", lacking)
}

// relabeling adds a mutation that changes the labels of an item of any kind.
func relabeling(name string, change func(present, named []string) []string) {
	mutation(name, writeIssues+";discussions=write", func(q *request, input arguments) (object, error) {
		if d, err := nodeAs[*Discussion](q, input.text("labelableId")); err == nil {
			_, err := q.needing("discussions=write", func(arguments) (any, error) {
				named, err := d.repo.labelsByNode(input.texts("labelIds"))
				d.Labels = change(d.Labels, named)
				return nil, err
			})(nil)
			return object{"labelable": d}, err
		}
		issue, err := nodeAs[*Issue](q, input.text("labelableId"))
		if err != nil {
			return nil, err
		}
		named, err := issue.repo.labelsByNode(input.texts("labelIds"))
		if err != nil {
			return nil, err
		}
		_, err = q.asREST(http.MethodPatch, issue.repo, fmt.Sprint("/issues/", issue.number), object{"labels": change(issue.Labels, named)})
		return nil, err
	})
}

func lacking(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return hasName(others, name) })
}
