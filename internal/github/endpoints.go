package github

// GraphQLURL is where GraphQL documents go.
func (h *Hub) GraphQLURL() string { return h.graphQL.String() }
