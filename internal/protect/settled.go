package protect

// Settled gives the same keys in one form for both spellings, with no default left open. unset is as for ProtectionOr.
func (k Keys) Settled(unset string) Keys {
	k.Protection.Policy, k.CompiledPolicy = k.ProtectionOr(unset), ""
	if k.ProtectedNames == nil {
		k.ProtectedNames = shortList
	}
	k.DotFolders = new(k.DotFolders == nil || *k.DotFolders)
	return k
}
