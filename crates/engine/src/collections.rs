use std::hash::Hash;

/// A map that is walked in the order of insertion, so that reports come out the same each time.
pub type OrderedMap<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;

pub fn group_by<K: Hash + Eq, V>(pairs: impl IntoIterator<Item = (K, V)>) -> OrderedMap<K, Vec<V>> {
    let mut groups = OrderedMap::<K, Vec<V>>::default();
    for (key, value) in pairs {
        groups.entry(key).or_default().push(value);
    }
    groups
}
