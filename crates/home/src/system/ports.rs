//! Whether something listens on a TCP port, read from the system's tables. Nothing is connected to.

/// Where `dsh web` listens unless it is told otherwise.
pub const DSH_WEB_PORT: u16 = 3080;

/// `pid` chooses the network on Linux, where a container has its own. False where the tables are closed to us.
pub fn has_listener(port: u16, pid: u32) -> bool {
    listening_ports(pid).contains(&port)
}

#[cfg(any(target_os = "linux", target_os = "android"))]
fn listening_ports(pid: u32) -> Vec<u16> {
    const LISTENING: &str = "0A";
    let mut ports = Vec::new();
    for name in ["tcp", "tcp6"] {
        let table = std::fs::read_to_string(format!("/proc/{pid}/net/{name}")).unwrap_or_default();
        for row in table.lines() {
            let columns: Vec<_> = row.split_whitespace().collect();
            if let [_, local_address, _, LISTENING, ..] = columns[..]
                && let Some((_, port)) = local_address.rsplit_once(':')
            {
                ports.extend(u16::from_str_radix(port, 16));
            }
        }
    }
    ports
}

/// The calls that list sockets by process leave out those of other users, and `netstat` does not.
#[cfg(all(unix, not(any(target_os = "linux", target_os = "android"))))]
fn listening_ports(_pid: u32) -> Vec<u16> {
    let netstat = std::process::Command::new("/usr/sbin/netstat")
        .args(["-a", "-n", "-p", "tcp"])
        .output();
    let table = netstat.map(|output| output.stdout).unwrap_or_default();
    let mut ports = Vec::new();
    for row in String::from_utf8_lossy(&table).lines() {
        let columns: Vec<_> = row.split_whitespace().collect();
        if let [_, _, _, local_address, _, "LISTEN", ..] = columns[..]
            && let Some((_, port)) = local_address.rsplit_once('.')
        {
            ports.extend(port.parse::<u16>());
        }
    }
    ports
}

#[cfg(windows)]
fn listening_ports(_pid: u32) -> Vec<u16> {
    const IPV4: u32 = 2;
    const IPV6: u32 = 23;
    let mut ports = Vec::new();
    // In 32-bit words: the length of MIB_TCPROW_OWNER_PID and MIB_TCP6ROW_OWNER_PID, and the place of the local port.
    for (family, row_length, port_column) in [(IPV4, 6, 2), (IPV6, 14, 5)] {
        let table = listener_table(family);
        let Some((count, rows)) = table.split_first() else {
            continue;
        };
        for row in rows.chunks_exact(row_length).take(*count as usize) {
            ports.push(u16::from_be(row[port_column] as u16));
        }
    }
    ports
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "std cannot list sockets")]
fn listener_table(family: u32) -> Vec<u32> {
    use windows_sys::Win32::NetworkManagement::IpHelper::{
        GetExtendedTcpTable, TCP_TABLE_OWNER_PID_LISTENER,
    };
    // Room for a listener on every port.
    let mut table = vec![0u32; 1 << 20];
    let mut size = size_of_val(table.as_slice()) as u32;
    let (buffer, class) = (table.as_mut_ptr().cast(), TCP_TABLE_OWNER_PID_LISTENER);
    // SAFETY: `size` is the length of the buffer in bytes.
    let status = unsafe { GetExtendedTcpTable(buffer, &mut size, 0, family, class, 0) };
    if status == 0 { table } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::has_listener;

    #[test]
    fn a_listener_shows_for_as_long_as_it_listens() {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        assert!(has_listener(port, std::process::id()));
        drop(listener);
        assert!(!has_listener(port, std::process::id()));
    }
}
