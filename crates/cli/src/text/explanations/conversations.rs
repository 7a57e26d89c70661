//! Faults in the events of a log.

use super::Explanation;

pub fn bytes_damaged() -> Explanation {
    Explanation {
        summary: t!(
            "A log has bytes or lines that are not events.",
            "日志中含有不是事件的字节或行。"
        ),
        detail: t!(
            "A power cut, a full disk or a sync tool left zeros, half a frame or half a line. If the events around it join up, repair leaves the damage out and nothing is lost. A damaged last write is lost, and the plan says so.",
            "断电、磁盘写满或同步工具留下了全零字节、半个帧或半行。如果前后的事件可以衔接，repair 会去掉损坏的部分，不丢失任何内容。最后一次写入如果损坏则会丢失，计划中会注明。"
        ),
    }
}

pub fn two_writers() -> Explanation {
    Explanation {
        summary: t!(
            "Two dsh processes wrote to one log.",
            "两个 dsh 进程写入了同一个日志。"
        ),
        detail: t!(
            "Releases before 0.1.5 take no lock. repair drops what the second process only added on opening, and what was written twice. If both hold real turns, repair --salvage puts one after the other. Mend it before a newer dsh opens it, which may drop the last turn without a word.",
            "0.1.5 之前的版本不加锁。repair 会去掉第二个进程仅在打开时添加的内容，以及重复写入的内容。如果两边都有真实的对话，repair --salvage 会把它们前后排列。请在用新版 dsh 打开之前修复，否则最后一轮可能被悄悄丢弃。"
        ),
    }
}

pub fn events_missing() -> Explanation {
    Explanation {
        summary: t!(
            "Some events of a conversation are gone.",
            "对话中的部分事件已丢失。"
        ),
        detail: t!(
            "A part of the log is damaged or absent. If you have a backup of the home, merge brings the whole copy back. Otherwise repair --salvage closes the turn at the hole and goes on at the next, and names the turns that it loses. That is not possible if the beginning is gone, or if a later summary rests on what is gone.",
            "日志的一部分已损坏或缺失。如果有数据目录的备份，merge 可以取回完整的副本。否则 repair --salvage 会在缺口处结束当前一轮，从下一轮继续，并列出丢失的轮次。如果开头已丢失，或后面的摘要依赖于丢失的内容，则无法抢救。"
        ),
    }
}

pub fn too_large() -> Explanation {
    Explanation {
        summary: t!("A conversation is too large.", "对话过大。"),
        detail: t!(
            "dsh holds a whole conversation in memory, and may crash on more than a gigabyte of text; that is a note. A log past dsh-mend's own limits is not read further, and never rewritten. Go on in a new conversation.",
            "dsh 会把整个对话载入内存，文本超过 1 GB 时可能崩溃，这种情况只作提示。超过 dsh-mend 自身上限的日志不会继续读取，也绝不会被改写。请在新的对话中继续。"
        ),
    }
}

pub fn unknown_event() -> Explanation {
    Explanation {
        summary: t!(
            "A conversation has events of a type that no known dsh has.",
            "对话中含有任何已知 dsh 版本都没有的事件类型。"
        ),
        detail: t!(
            "Most often a plugin wrote them. repair marks them so that dsh passes over them. A dsh from 0.1.3 on refuses them in an older log even so; there repair removes them, which it does only with --dsh. In the newest log format they may be a newer dsh's, so they are a note and left alone unless --dsh names exactly a release whose types dsh-mend knows.",
            "通常是插件写入的。repair 会给它们加上标记，让 dsh 忽略。对于旧格式的日志，0.1.3 起的 dsh 即使有标记也会拒绝；这时 repair 会移除它们，但必须指定 --dsh。在最新的日志格式中，它们也可能来自更新的 dsh，所以只作提示、不做改动，除非 --dsh 恰好指定了 dsh-mend 掌握其事件类型的版本。"
        ),
    }
}

pub fn from_newer_dsh() -> Explanation {
    Explanation {
        summary: t!(
            "A newer dsh wrote to a conversation.",
            "更新的 dsh 写入过这个对话。"
        ),
        detail: t!(
            "It has an event of dsh's own that this release does not know. Such an event carries meaning, so dsh-mend neither marks nor removes it. Upgrade dsh.",
            "其中有这个版本不认识的 dsh 自身事件。这类事件有实际含义，所以 dsh-mend 既不标记也不移除。请升级 dsh。"
        ),
    }
}

pub fn message_source() -> Explanation {
    Explanation {
        summary: t!(
            "A message names its source in a way that dsh refuses.",
            "消息标注来源的方式被 dsh 拒绝。"
        ),
        detail: t!(
            "A plugin added the message, and later releases are stricter about sources. repair writes the source as dsh wants it, and keeps the text. Where that drops details of the plugin's, it needs --dsh. If dsh gives this error on every new turn and validate finds nothing, the log is sound and a plugin needs an update.",
            "这条消息是插件添加的，而较新的版本对来源要求更严格。repair 会按 dsh 的要求改写来源，文本保持不变。如果这会去掉插件附加的细节，则必须指定 --dsh。如果每一轮新对话都报这个错，而 validate 没有发现问题，说明日志完好，是某个插件需要更新。"
        ),
    }
}

pub fn message_incomplete() -> Explanation {
    Explanation {
        summary: t!(
            "A message lacks its id, or a reply the record of its stream.",
            "消息缺少 ID，或回复缺少流式记录。"
        ),
        detail: t!(
            "A plugin or an importer left it out. repair fills it in, and nothing is lost.",
            "这是插件或导入工具遗漏的。repair 会补上，不丢失任何内容。"
        ),
    }
}

pub fn old_field() -> Explanation {
    Explanation {
        summary: t!(
            "An older dsh wrote a field that later releases refuse.",
            "旧版 dsh 写入了新版本拒绝的字段。"
        ),
        detail: t!(
            "It is the version of a subagent's description, or the origin of a permission preset, and it can stop every old conversation after an upgrade. repair brings it up to date. If the home still looks like one of the old release, name the new one with --dsh.",
            "它是子代理描述的版本号，或权限预设的来源；升级后可能导致所有旧对话都无法打开。repair 会更新它。如果数据目录看起来仍属于旧版本，请用 --dsh 指定新版本。"
        ),
    }
}

pub fn call_id() -> Explanation {
    Explanation {
        summary: t!(
            "A tool call has no id, or shares it with another.",
            "工具调用没有 ID，或与另一个调用重复。"
        ),
        detail: t!(
            "Some providers send such calls. repair gives each its own id, in the reply, the call and the result.",
            "某些模型服务商会返回这样的调用。repair 会在回复、调用和结果中为每个调用分配独立的 ID。"
        ),
    }
}

pub fn call_unanswered() -> Explanation {
    Explanation {
        summary: t!(
            "A step ended while a tool call had no result.",
            "步骤结束时，仍有工具调用没有结果。"
        ),
        detail: t!(
            "Newer releases refuse the log. Older ones open it, and the provider then answers 400. repair adds a result that says the outcome is unknown. That is not possible once a summary covers the call; then restore a backup, or stay with the older dsh.",
            "较新的版本会拒绝这个日志；较旧的版本能打开，但模型服务商会返回 400。repair 会补上一条说明结果未知的记录。如果该调用已被摘要覆盖，则无法修复；请恢复备份，或继续使用旧版 dsh。"
        ),
    }
}

pub fn event_order() -> Explanation {
    Explanation {
        summary: t!(
            "Events are in an order that later releases refuse.",
            "事件的顺序被较新的版本拒绝。"
        ),
        detail: t!(
            "An importer put a prompt before the first step, a reply cites chunks from before a retry, or a tool result was shortened between turns. repair moves the prompt, corrects the citation, or brings the full result back.",
            "导入工具把提问放在了第一步之前，回复引用了重试之前的片段，或者工具结果在两轮之间被截短。repair 会移动提问、修正引用，或恢复完整的结果。"
        ),
    }
}

pub fn inbox() -> Explanation {
    Explanation {
        summary: t!(
            "A change to the queue of waiting messages is out of range.",
            "对待处理消息队列的修改超出了范围。"
        ),
        detail: t!(
            "dsh reads the conversation, and fails when it resumes it. repair makes the change fit the queue.",
            "dsh 可以读取这个对话，但恢复它时会失败。repair 会把修改限制在队列的范围内。"
        ),
    }
}

pub fn half_character() -> Explanation {
    Explanation {
        summary: t!(
            "A prompt or a tool result has half a character.",
            "提问或工具结果中含有半个字符。"
        ),
        detail: t!(
            "A text was cut in the middle of an emoji or a rare character. dsh sends it with every turn, and the provider answers 400. repair puts a replacement mark in its place.",
            "文本在表情符号或生僻字的中间被截断。dsh 每一轮都会发送它，模型服务商则返回 400。repair 会用替换符代替它。"
        ),
    }
}

pub fn out_of_turn() -> Explanation {
    Explanation {
        summary: t!(
            "An event lies outside its turn or step.",
            "事件位于所属的轮次或步骤之外。"
        ),
        detail: t!(
            "Plugins that rewind or edit a conversation write this. There is no single right order, so dsh-mend does not guess one. Use the plugin's own converter, or open the conversation with the dsh that wrote it.",
            "回退或编辑对话的插件会写出这样的日志。正确的顺序不止一种，所以 dsh-mend 不做猜测。请使用插件自带的转换工具，或用写出它的那个 dsh 版本打开。"
        ),
    }
}

pub fn malformed() -> Explanation {
    Explanation {
        summary: t!(
            "An event breaks one of dsh's rules.",
            "事件不符合 dsh 的某条规则。"
        ),
        detail: t!(
            "It lacks a member, has one too many, or disagrees with an earlier event, and no safe repair is known. The report names the line. Restore a backup, or open the conversation with the dsh that wrote it.",
            "它缺少或多出了某个字段，或与之前的事件不一致，目前没有已知的安全修复方法。报告中给出了行号。请恢复备份，或用写出它的那个 dsh 版本打开。"
        ),
    }
}

pub fn attachment_missing() -> Explanation {
    Explanation {
        summary: t!(
            "An image of a conversation is missing.",
            "对话中的图片不存在。"
        ),
        detail: t!(
            "With a model that reads images, every turn then fails as if the network were down. Restore the file that the report names, or merge a home that has it. The log needs no change.",
            "使用能读图的模型时，每一轮都会失败，看起来像是网络故障。请恢复报告中列出的文件，或合并一个含有该文件的数据目录。日志本身不需要修改。"
        ),
    }
}

pub fn directory_foreign() -> Explanation {
    Explanation {
        summary: t!(
            "A conversation last changed to a folder of another system.",
            "对话最后切换到了另一种操作系统的文件夹。"
        ),
        detail: t!(
            "It is sound on that system. To go on with it here, say where the folder is now: relocate appends a change of directory.",
            "它在原来的系统上是完好的。如需在本机继续，请指定该文件夹现在的位置：relocate 会追加一条切换目录的记录。"
        ),
    }
}

pub fn message_repeated() -> Explanation {
    Explanation {
        summary: t!("Two prompts have the same id.", "两条提问使用了同一个 ID。"),
        detail: t!(
            "dsh opens the conversation, but its page may fail in the browser. No repair is known to help, so the log is left alone.",
            "dsh 可以打开这个对话，但页面在浏览器中可能出错。目前没有已知有效的修复方法，所以日志保持不变。"
        ),
    }
}
