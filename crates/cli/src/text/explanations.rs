//! What `explain` says, and `docs/problems.md` after it.

use mend_engine::Problem;

pub fn symptom() -> String {
    t!(
        "dsh says this when its workspace registry fails to start, whatever the cause: one bad record, or one misplaced session log, is enough. Your conversations are still on disk. validate names every cause at once, and repair mends them.",
        "只要工作区注册表启动失败，dsh 就会这样报错，无论原因是什么：一条错误的记录，或一个放错位置的会话日志就足够了。你的对话仍然在磁盘上。validate 会一次列出所有原因，repair 可以修复它们。"
    )
}

/// A summary, then causes and cure.
pub fn of(problem: Problem) -> (String, String) {
    let text = match problem {
        Problem::ChangeInterrupted => t!(
            "A change by dsh-mend did not reach its end.|It was killed, the power failed or the disk gave an error. Nothing is lost, though sessions in transit are hidden. The next command that writes first finishes the change or rolls it back.",
            "dsh-mend 的一次修改没有完成。|它被终止了，或者遇到了断电、磁盘错误。没有丢失任何内容，只是正在移动的会话暂时不可见。下一条写入命令会先完成或回滚这次修改。"
        ),
        Problem::PatchNotEvaluated => t!(
            "A patch file sets a root or a backend in a way that cannot be known offline.|Only absolute paths, plain values and dshHomePath(...) are understood; not other scripts, relative paths or broken YAML. dsh --profile web --dump-config prints the real values. Pass them as --sessions, --storages and --compression.",
            "补丁文件对根目录或后端的设置无法离线确定。|只能识别绝对路径、普通值和 dshHomePath(...)，不能识别其他脚本、相对路径或有错的 YAML。dsh --profile web --dump-config 会显示实际的值，请通过 --sessions、--storages 和 --compression 传入。"
        ),
        Problem::BackendUnsupported => t!(
            "dsh keeps the registry or the sessions in SQLite.|dsh-mend reads only the JSON registry and JSONL logs. It reports what it can see, and refuses any change that would rest on the rest.",
            "dsh 把注册表或会话存放在 SQLite 中。|dsh-mend 只读取 JSON 注册表和 JSONL 日志。它会报告能看到的部分，并拒绝任何依赖其余部分的修改。"
        ),
        Problem::FileUnreadable => t!(
            "dsh cannot read the registry, a log or a folder.|Most often root owns it, after sudo or docker cp; the report gives the command that hands it back. A loop of links, a device or a file past the size limit has to be moved away by hand.",
            "dsh 无法读取注册表、某个日志或文件夹。|最常见的原因是用过 sudo 或 docker cp 之后文件归 root 所有，报告中给出了改回所有者的命令。循环链接、设备文件或超过大小上限的文件需要手动移走。"
        ),
        Problem::StorageUnwritable => t!(
            "dsh cannot save its registry.|The folder is read-only or belongs to someone else. That stops dsh at its first start, and later makes every change fail. Give the folder back to the user who runs dsh.",
            "dsh 无法保存注册表。|文件夹是只读的，或者属于其他用户。首次启动会因此失败，之后的每次修改也会失败。请把文件夹交还给运行 dsh 的用户。"
        ),
        Problem::RegistryHasBom => t!(
            "The registry starts with a byte order mark.|Windows PowerShell 5.1 and Notepad write one, as UTF-8 or UTF-16. repair saves the same content as plain UTF-8.",
            "注册表以 BOM 开头。|Windows PowerShell 5.1 和记事本在保存 UTF-8 或 UTF-16 时会写入 BOM。repair 会把同样的内容另存为不带 BOM 的 UTF-8。"
        ),
        Problem::RegistryNotUtf8 => t!(
            "The registry is not UTF-8.|An editor saved it in a local encoding such as GBK. dsh often still starts, garbles titles and paths, and saves the garbage at its next write, so convert the file first. dsh-mend never guesses the encoding: name it with --encoding, and check the titles with list.",
            "注册表不是 UTF-8 编码。|编辑器把它存成了 GBK 等本地编码。dsh 往往仍能启动，但标题和路径会变成乱码，并在下次写入时被保存下来，所以请先转换。dsh-mend 不会猜测编码：请用 --encoding 指定，再用 list 核对标题。"
        ),
        Problem::RegistryLooseJson => t!(
            "The registry has comments or wrong commas.|These come from editing by hand. repair saves the same content as strict JSON.",
            "注册表含有注释或错误的逗号。|这是手动编辑留下的。repair 会把同样的内容另存为严格的 JSON。"
        ),
        Problem::RegistrySyntaxError => t!(
            "The registry has a syntax error.|The usual one is a Windows path with single backslashes, which JSON needs doubled. The report shows line and column, and correcting it by hand loses nothing. With --rebuild, repair keeps every value that is whole, derives the rest, and keeps the original.",
            "注册表有语法错误。|最常见的是 Windows 路径只写了单个反斜杠，而 JSON 需要写两个。报告给出了行号和列号，手动改正不会丢失任何内容。加上 --rebuild，repair 会保留所有完好的值，推算其余部分，并保存原文件。"
        ),
        Problem::RegistryCut => t!(
            "The registry is empty, cut short, zero-filled or binary.|A power cut, a full disk or a sync tool does this. repair keeps what is whole, then takes the rest from a temporary file that dsh left, from dsh-mend's history, and last from the session headers. It says what could not be had, and keeps the original.",
            "注册表是空的、被截断、被零字节填充或变成了二进制内容。|断电、磁盘写满或同步工具都可能导致这种情况。repair 保留完好的部分，再依次从 dsh 留下的临时文件、dsh-mend 的历史和会话头中补回其余内容。它会说明哪些无法恢复，并保存原文件。"
        ),
        Problem::UnitInvalid => t!(
            "The registry's \"unit\" header is missing or wrong.|A script rewrote the file without it. repair restores the header and changes nothing else.",
            "注册表的 unit 头缺失或不正确。|某个脚本改写文件时漏掉了它。repair 只恢复这个头，不改动其他内容。"
        ),
        Problem::VersionOutdated => t!(
            "The registry has schema version 1.|dsh never migrates this file. Changing the number by hand makes dsh sort every list anew; migrate keeps ids, titles and the order of sessions.",
            "注册表的结构版本是 1。|dsh 不会自动迁移这个文件。手动改版本号会让 dsh 重新排序所有列表；migrate 则会保留 ID、标题和会话顺序。"
        ),
        Problem::VersionTooNew => t!(
            "The registry has a schema version above 2.|A newer dsh or a fork wrote it, and dsh-mend leaves it alone. Use the dsh that wrote it, or upgrade dsh-mend.",
            "注册表的结构版本高于 2。|它由更新的 dsh 或其衍生版本写入，dsh-mend 不会改动它。请使用写入它的那个 dsh，或升级 dsh-mend。"
        ),
        Problem::TableInvalid => t!(
            "The registry's table of workspaces is missing or is not an object.|A script wrote null or a list there. repair keeps the records of a list, and otherwise rebuilds as for a cut file.",
            "注册表的工作区表缺失或不是对象。|某个脚本在那里写入了 null 或列表。repair 会保留列表中的记录，否则按文件被截断的情况重建。"
        ),
        Problem::RecordInvalid => t!(
            "A workspace has a field that is missing or of the wrong type.|Often a script wrote a date as a number. repair derives that field alone: a date from the number, the title from the path, the path or the members from the session headers.",
            "某个工作区的字段缺失或类型不对。|常见于脚本把时间写成了数字。repair 只推算出错的字段：由数字得到时间，由路径得到标题，由会话头得到路径或成员。"
        ),
        Problem::GlobalInvalid => t!(
            "The registry's \"global\" has a field that is missing or of the wrong type.|Often an archive tool wrote only archivedSessionIds. repair takes the order from the table, and marks the registry initialised unless that is empty.",
            "注册表的 global 中有字段缺失或类型不对。|常见于归档工具只写入了 archivedSessionIds。repair 会从工作区表得到顺序，并在表不为空时把注册表标记为已初始化。"
        ),
        Problem::PendingMutation => t!(
            "dsh was interrupted while creating or deleting a workspace.|dsh settles this itself at its next start. recover does the same offline: it rolls back a create and finishes a delete.",
            "dsh 在创建或删除工作区时被中断。|dsh 下次启动时会自行处理。recover 可以离线完成同样的事：回滚创建，完成删除。"
        ),
        Problem::PendingStillOrdered => t!(
            "A pending marker names a workspace that is still in the order.|dsh never leaves this state, so the file was edited or merged. repair keeps the workspace and clears the marker.",
            "未完成标记所指的工作区仍在顺序中。|dsh 自己不会留下这种状态，说明文件被编辑或合并过。repair 会保留该工作区并清除标记。"
        ),
        Problem::OrderRepeats => t!(
            "The order of workspaces repeats an id.|The file was edited or merged. repair keeps the first place.",
            "工作区顺序中有重复的 ID。|文件被编辑或合并过。repair 会保留第一个位置。"
        ),
        Problem::OrderNamesNoRecord => t!(
            "The order of workspaces names one that has no record.|A record was deleted by hand. repair drops the entry; adopt --create makes a workspace for its sessions again.",
            "工作区顺序中有一项没有对应的记录。|某条记录被手动删除了。repair 会去掉这一项；adopt --create 可以为它的会话重新创建工作区。"
        ),
        Problem::RecordOutsideOrder => t!(
            "A workspace is missing from the order.|A record was added by hand. repair puts it at the end, or merges it if its path is taken.",
            "某个工作区不在顺序中。|某条记录是手动添加的。repair 会把它放到末尾；如果路径重复，则进行合并。"
        ),
        Problem::PathClaimedTwice => t!(
            "Two workspaces have one path.|If the sessions of one agree on another folder, repair gives it that path back. Otherwise it merges them into the first, with every session of both; a chosen title beats a default one.",
            "两个工作区的路径相同。|如果其中一个的会话都指向另一个文件夹，repair 会把那个路径还给它。否则合并到靠前的那个，保留双方的全部会话；自定义标题优先于默认标题。"
        ),
        Problem::SessionOwnedTwice => t!(
            "A session is listed in two workspaces, or twice in one.|An id was copied by hand or by a tool. repair keeps it in the workspace that its header's cwd names, else in the first.",
            "一个会话被列在两个工作区下，或在同一个工作区下出现两次。|某个 ID 被手动或被工具复制了。repair 会把它留在会话头的工作目录所对应的工作区，否则留在靠前的那个。"
        ),
        Problem::PathNotCanonical => t!(
            "A workspace's path is not its real path, so dsh hides all its sessions.|The path goes through a symbolic link or a junction, or ends in a slash. repair stores the real path, and merges if another workspace has it.",
            "工作区的路径不是真实路径，dsh 因此隐藏了它的所有会话。|路径经过了符号链接或目录联接，或者以斜杠结尾。repair 会改存真实路径；如果与其他工作区重复，则进行合并。"
        ),
        Problem::LogMisplaced => t!(
            "A session's folder is not where its header says.|dsh scans every folder in the session root, .bak and .trash included. repair moves a session that is under the wrong project. One that someone renamed or moved out of the way is set aside, since putting it back would revive a deleted chat; session restore does that.",
            "会话文件夹不在会话头所指的位置。|dsh 会扫描会话根目录下的所有文件夹，包括 .bak 和 .trash。放错项目的会话会被 repair 移到正确位置。被人为改名或挪开的则会被隔离保存，因为放回去等于恢复已删除的对话；如有需要，请用 session restore。"
        ),
        Problem::SessionDuplicated => t!(
            "One session has two folders.|A project was moved by copying. If one copy holds all of the other, repair keeps the longer, under the cwd that exists. If they diverge it keeps the one in its proper place. The other copy is always set aside.",
            "同一个会话有两个文件夹。|通常是用复制的方式迁移项目造成的。如果一个副本包含另一个的全部内容，repair 会保留较长的，并使用仍然存在的工作目录；内容有分歧时保留位置正确的那个。另一个副本总是被隔离保存。"
        ),
        Problem::SessionHasTwin => t!(
            "dsh lists a session but cannot open it, because another project has a log under its id.|repair sets aside a twin that is empty or damaged. One that is too new or from another system is only named: move it out of the session root yourself.",
            "dsh 能列出某个会话却打不开，因为另一个项目下有同一 ID 的日志。|如果那份日志是空的或已损坏，repair 会把它隔离。版本过新或来自其他系统的只会被指出，请自行把它移出会话根目录。"
        ),
        Problem::GenerationCwdDiffers => t!(
            "An older generation of a log has another cwd than the newest.|A tool moved the session and rewrote only the newest log. Later releases never read the old one. For one that does, repair gives it the newest generation's cwd.",
            "旧一代日志的工作目录与最新一代不同。|某个工具移动会话时只改写了最新的日志。较新的 dsh 不会读取旧日志；对于会读取的版本，repair 会把它的工作目录改成与最新一代相同。"
        ),
        Problem::LogFramesJoined => t!(
            "A log has its header and its events in one zstd frame.|It was recompressed with the zstd command. Later releases start but hide the session. repair gives the header a frame of its own; the text stays identical and the original is kept.",
            "日志的会话头和事件在同一个 zstd 帧里。|它被 zstd 命令重新压缩过。较新的 dsh 能启动，但会隐藏该会话。repair 会让会话头单独成帧；文本内容完全不变，原文件也会保留。"
        ),
        Problem::LogDamaged => t!(
            "A log does not start with a sound header frame.|A crash filled it with zeros, or a tool wrote it wrongly. Later releases start but hide the session. repair sets the file aside and invents no header; an older generation beside it then shows.",
            "日志的开头不是完好的会话头帧。|可能是崩溃后被零字节填充，或被工具写坏了。较新的 dsh 能启动，但会隐藏该会话。repair 会隔离这个文件，不会凭空编造会话头；如果旁边有旧一代日志，它将显示出来。"
        ),
        Problem::LogHeaderless => t!(
            "A log is empty, or its header is cut short or incomplete.|dsh passes over it, and does not fall back on an older generation beside it. repair sets the file aside, so that the older one shows.",
            "日志是空的，或者会话头不完整。|dsh 会跳过它，也不会改用旁边的旧一代日志。repair 会隔离这个文件，让旧日志显示出来。"
        ),
        Problem::LogWrongCompression => t!(
            "A plain log lies among compressed ones, or the reverse.|Someone unpacked it to read it. With two copies, repair keeps the one that holds more. An only copy is converted.",
            "压缩日志中混有未压缩的日志，或者相反。|通常是有人为了查看而解压了它。有两个副本时，repair 保留内容更多的那个；只有一个副本时则进行转换。"
        ),
        Problem::HomeWrongCompression => t!(
            "Every log has the other compression than dsh is set to.|The setting is what changed, so no log is rewritten. In cordis.patch.yml, give the row session-persistence-jsonl a config with root: !!js dshHomePath('sessions') and with compression: none or zstd, as the report says.",
            "所有日志的压缩方式都与 dsh 的设置相反。|变的是设置，所以不会改写任何日志。请在 cordis.patch.yml 中为 session-persistence-jsonl 添加 config，写上 root: !!js dshHomePath('sessions')，并按报告的提示把 compression 设为 none 或 zstd。"
        ),
        Problem::LogWithoutFolder => t!(
            "A log lies directly in a project folder.|It was exported or copied there. repair files it in a session folder, or chooses between it and the copy that is there.",
            "日志直接放在项目文件夹下。|它是被导出或复制到那里的。repair 会把它放进会话文件夹；如果那里已有副本，则在两者之间取舍。"
        ),
        Problem::LogVersionMismatch => t!(
            "A log's name and its header disagree on the format version.|The file was renamed. repair names it after its header, and chooses between the copies if that name is taken.",
            "日志的文件名与会话头中的格式版本不一致。|文件被改过名。repair 会按会话头重新命名；如果该名称已被占用，则在两个副本之间取舍。"
        ),
        Problem::HeaderRetired => t!(
            "A header has sandboxMode or approvalPolicy.|A build from before the first release wrote it, and no release reads it. repair sets the log aside.",
            "会话头含有 sandboxMode 或 approvalPolicy。|它由正式发布之前的构建写入，任何正式版本都无法读取。repair 会隔离这个日志。"
        ),
        Problem::HeaderUnnameable => t!(
            "A header has an empty or invalid cwd or id.|No folder name follows from it. An empty cwd stops releases up to 0.1.2 and is hidden by later ones. repair sets the log aside.",
            "会话头的工作目录或 ID 为空或无效。|无法由它得出文件夹名。工作目录为空时，0.1.2 及更早的版本无法启动，之后的版本会隐藏该会话。repair 会隔离这个日志。"
        ),
        Problem::LogNotAFile => t!(
            "A directory, a FIFO or a device has a log's name.|A bind mount of a file that did not exist leaves such a directory. repair sets it aside.",
            "某个目录、FIFO 或设备使用了日志的文件名。|绑定挂载一个不存在的文件时就会留下这样的目录。repair 会把它隔离。"
        ),
        Problem::DateOutOfRange => t!(
            "A session's date is past what JavaScript can hold.|It stops only dsh's first grouping of history. repair sets the session aside, and once dsh has started, session restore can bring it back.",
            "会话的创建时间超出了 JavaScript 的范围。|它只会让 dsh 的首次分组失败。repair 会隔离这个会话；dsh 启动过一次后，可以用 session restore 恢复。"
        ),
        Problem::HeaderOversized => t!(
            "A log is past dsh-mend's limits and was not checked.|Its first line is over 1 MiB, or its first frame expands to over 2 GiB. dsh writes no such log. Move its folder out of the session root.",
            "日志超出了 dsh-mend 的上限，未被检查。|它的第一行超过 1 MiB，或第一帧解压后超过 2 GiB。dsh 不会写出这样的日志。请把它的文件夹移出会话根目录。"
        ),
        Problem::SessionStranded => t!(
            "A session was left in dsh-mend's staging folder.|A change was interrupted, and its journal in mend/ was then removed. repair files the session where its header says.",
            "某个会话被遗留在 dsh-mend 的中转文件夹里。|一次修改被中断后，mend/ 中的记录又被删除了。repair 会把会话放回会话头所指的位置。"
        ),
        Problem::SessionBehindLink => t!(
            "A project or session folder is a symbolic link.|dsh does not list what is behind it. Put the real folder in its place. To keep sessions on another disk, link the whole session root instead.",
            "某个项目或会话文件夹是符号链接。|dsh 不会列出链接后面的内容。请把真实的文件夹放回原位。如果想把会话放在另一块磁盘上，请改为链接整个会话根目录。"
        ),
        Problem::SessionRootEmpty => t!(
            "The registry lists sessions, but the session root has none.|Its drive may be unplugged, or dsh may be set to another root. Reconnect it before dsh runs, since dsh drops these members at its next write, or name the root with --sessions.",
            "注册表中列有会话，但会话根目录里一个也没有。|可能是磁盘未连接，或 dsh 使用的是另一个根目录。请在运行 dsh 之前重新连接，因为 dsh 下次写入时会去掉这些会话；也可以用 --sessions 指定根目录。"
        ),
        Problem::FolderMissing => t!(
            "A project folder does not exist.|If its drive or share is offline, reconnect it first: releases before 0.2.1 drop its members at their next write. If it was moved or renamed, relocate makes workspace and sessions follow. If it is gone for good, remove the workspace.",
            "项目文件夹不存在。|如果是磁盘或共享离线，请先重新连接：0.2.1 之前的版本会在下次写入时去掉其中的会话。如果是被移动或改名，relocate 可以让工作区和会话跟随。如果确实不再需要，可以移除该工作区。"
        ),
        Problem::FolderUnreachable => t!(
            "A project folder did not answer within 5 seconds, or access was denied.|It may well exist, so nothing of it is ever pruned. Reconnect the share or correct the permissions before dsh runs.",
            "项目文件夹在 5 秒内没有响应，或者没有访问权限。|它很可能仍然存在，所以绝不会被清理。请在运行 dsh 之前重新连接共享或修正权限。"
        ),
        Problem::PathFromOtherSystem => t!(
            "A path belongs to another system.|The home was carried between Windows and Linux or macOS, and dsh lists none of these sessions. relocate rewrites them for this machine. A home that is synced both ways would then break on the other machine: keep two homes and use merge --map instead.",
            "路径属于另一种操作系统。|主目录在 Windows 与 Linux 或 macOS 之间迁移过，dsh 不会列出这些会话。relocate 可以把它们改写为本机路径。如果主目录是双向同步的，另一台机器上就会出问题：请改用两个主目录，并通过 merge --map 合并。"
        ),
        Problem::CwdRelative => t!(
            "A session's cwd is a relative path.|A script made the session. Its folder depends on where dsh is started, and releases from 0.1.5 hide it. dsh-mend never resolves or prunes it.",
            "会话的工作目录是相对路径。|这个会话是脚本创建的。它对应哪个文件夹取决于 dsh 的启动位置，0.1.5 起的版本会隐藏它。dsh-mend 不会解析，也不会清理它。"
        ),
        Problem::MemberWithoutLog => t!(
            "A workspace lists a session that has no log anywhere.|The log was deleted. If a backup has it, merge brings it back. Otherwise prune drops the id.",
            "工作区列有一个任何地方都没有日志的会话。|日志已被删除。如果备份中还有，可以用 merge 找回；否则用 prune 去掉这个 ID。"
        ),
        Problem::MemberWithoutFolder => t!(
            "A workspace lists a session that has no cwd, or whose cwd is a file.|dsh can show it only as ungrouped. prune drops the id and leaves the log.",
            "工作区列有一个没有工作目录、或工作目录是文件的会话。|dsh 只能把它显示为未分组。prune 会去掉这个 ID，日志保持不变。"
        ),
        Problem::MemberCwdUnresolved => t!(
            "A workspace lists a session whose cwd does not resolve.|dsh hides it and drops it at its next write. Reconnect the drive, or relocate the folder. If it is gone for good, prune --unresolved drops the id.",
            "工作区列有一个工作目录无法解析的会话。|dsh 会隐藏它，并在下次写入时把它去掉。请重新连接磁盘，或用 relocate 指定新位置。如果确实不再需要，可以用 prune --unresolved 去掉这个 ID。"
        ),
        Problem::MemberInWrongWorkspace => t!(
            "A workspace lists a session whose cwd is another folder.|Moving an id by hand does not move a session: dsh goes by the header. adopt puts it where its cwd says, and relocate changes the cwd.",
            "工作区列有一个工作目录是其他文件夹的会话。|手动挪动 ID 并不能移动会话，dsh 以会话头为准。adopt 会把它放到工作目录对应的工作区，relocate 则可以修改工作目录。"
        ),
        Problem::MemberHidden => t!(
            "A workspace lists a session that dsh hides although its log exists, or may.|The log is damaged, misplaced, too new, set aside or out of sight, or the workspace's path is not its real path; where that is a problem, it has a finding of its own. prune never drops such an id, but dsh does at its next write. adopt brings it back once the cause is gone.",
            "工作区列有一个被 dsh 隐藏的会话，但它的日志存在（或可能存在）。|日志可能已损坏、位置不对、版本过新、已被隔离或位于别处，也可能是工作区的路径不是真实路径；如果这是个问题，会另有一条报告。prune 绝不会去掉这类 ID，但 dsh 下次写入时会。原因消除后，可以用 adopt 把它放回来。"
        ),
        Problem::ArchiveWithoutLog => t!(
            "An archived or pinned id has no log.|It is harmless, and dsh never clears these lists. prune --archived does.",
            "已归档或置顶的 ID 没有日志。|这没有危害，dsh 也从不清理这两个列表。prune --archived 可以清理。"
        ),
        Problem::LogTooNew => t!(
            "A log was written by a newer dsh or by a fork.|This release hides the session, and dsh-mend leaves it alone. Open it with the dsh that wrote it.",
            "日志由更新的 dsh 或其衍生版本写入。|当前版本会隐藏该会话，dsh-mend 也不会改动它。请用写入它的那个 dsh 打开。"
        ),
        Problem::NotSeeded => t!(
            "dsh has not grouped its history yet.|It does so at its next start. seed does the same ahead of time, for example while an image is built.",
            "dsh 还没有给历史会话分组。|它会在下次启动时进行。seed 可以提前完成，例如在构建镜像时。"
        ),
        Problem::UngroupedSession => t!(
            "A session is in no workspace.|dsh groups by folder only at its first start. Later sessions from headless runs, bots and IDEs stay under Ungrouped, as do those of a workspace that was removed and added again. adopt files them.",
            "会话不属于任何工作区。|dsh 只在首次启动时按文件夹分组。之后由无界面运行、机器人或 IDE 创建的会话会一直留在“未分组”中，移除后又重新添加的工作区的会话也是如此。adopt 可以把它们归位。"
        ),
        Problem::SessionArchived => t!(
            "A session is archived.|The sidebar hides it, and some releases offer no way back. list --archived shows these sessions, and session unarchive returns each to its old place.",
            "会话已归档。|侧边栏会隐藏它，而且有些版本没有取消归档的入口。list --archived 可以列出这些会话，session unarchive 可以让它们回到原来的位置。"
        ),
        Problem::SessionSetAside => t!(
            "dsh-mend has set a session aside.|It lies in mend/set-aside/ and never expires. session restore lists these copies with their reasons, and brings them back.",
            "dsh-mend 隔离了一个会话。|它存放在 mend/set-aside/ 中，永不过期。session restore 会列出这些副本及原因，也可以恢复它们。"
        ),
    };
    let (summary, rest) = text
        .split_once('|')
        .expect("the reference page shows every text");
    (summary.into(), rest.into())
}
