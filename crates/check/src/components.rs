//! Strongly connected components, by Tarjan's method with its own stack, because a chain of
//! triggers may be longer than the call stack is deep.

/// For each node, a number that it shares with exactly the nodes on a common cycle with it.
pub(crate) fn components(successors: &[Vec<usize>]) -> Vec<usize> {
    const UNSET: usize = usize::MAX;
    let mut component = vec![UNSET; successors.len()];
    let mut order = vec![UNSET; successors.len()];
    let mut lowest = order.clone();
    let mut visits = 0;
    let mut unassigned = Vec::new();
    let mut path = Vec::new();
    for root in 0..successors.len() {
        let mut next = (order[root] == UNSET).then_some(root);
        loop {
            if let Some(node) = next.take() {
                (order[node], lowest[node]) = (visits, visits);
                visits += 1;
                unassigned.push(node);
                path.push((node, successors[node].iter()));
            }
            let Some((node, edges)) = path.last_mut() else { break };
            let node = *node;
            match edges.next() {
                Some(&to) if order[to] == UNSET => next = Some(to),
                Some(&to) if component[to] == UNSET => lowest[node] = lowest[node].min(order[to]),
                Some(_) => {}
                None => {
                    path.pop();
                    if lowest[node] == order[node] {
                        while let Some(member) =
                            unassigned.pop_if(|member| order[*member] >= order[node])
                        {
                            component[member] = node;
                        }
                    } else if let Some(&(parent, _)) = path.last() {
                        lowest[parent] = lowest[parent].min(lowest[node]);
                    }
                }
            }
        }
    }
    component
}
