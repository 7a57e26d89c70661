//! The other files that dsh reads at its start.

use super::Explanation;

pub fn patch_invalid() -> Explanation {
    Explanation {
        summary: t!(
            "dsh refuses a cordis.patch.yml.",
            "dsh 不接受某个 cordis.patch.yml。"
        ),
        detail: t!(
            "A patch file is one YAML list of rows, or [] if it has none. Most often rows were added after the [] of a new file. repair takes that out, adds a missing one, and converts UTF-16; comments stay and the original is kept. It writes no [] while sessions of the sidebar would be outside the root that results. Anything else you mend by hand, at the line that validate names. A config replaces the earlier one whole, so one for session-persistence-jsonl or storage-json always needs its root. In a profile that is not judged, this is a warning.",
            "补丁文件是一个 YAML 条目列表；没有条目时写作 []。最常见的错误是在新文件的 [] 后面直接添加了条目。repair 会删掉多余的 []、补上缺少的 []，并转换 UTF-16 编码；注释不变，原文件会保留。如果补上 [] 之后侧边栏中的会话不在对应的根目录里，它就不会写入。其他错误请按 validate 指出的行号手动修改。config 会整个替换原有的设置，所以 session-persistence-jsonl 和 storage-json 的 config 必须带上 root。如果出错的 profile 不是被检查的那个，则只是警告。"
        ),
    }
}

pub fn manifest_invalid() -> Explanation {
    Explanation {
        summary: t!(
            "dsh cannot read the package.json of a profile.",
            "dsh 无法读取某个 profile 的 package.json。"
        ),
        detail: t!(
            "Notepad and PowerShell add a byte order mark or save as UTF-16; repair converts that and keeps the original. Mend a syntax error by hand. If the content is lost, move the file away: dsh makes a new one for its own profiles, and you add your plugins again.",
            "记事本和 PowerShell 会加上 BOM 或保存为 UTF-16；repair 可以转换，并保留原文件。语法错误请手动修改。如果内容已经丢失，请把文件移走：dsh 会为自带的 profile 重新生成，之后再重新添加插件。"
        ),
    }
}

pub fn bundle_unreadable() -> Explanation {
    Explanation {
        summary: t!(
            "A bundle that a profile lists is missing or damaged.",
            "profile 列出的某个 bundle 缺失或已损坏。"
        ),
        detail: t!(
            "Install it again with dsh plugin --profile NAME install, or take it out of dsh.profile.bundles in the profile's package.json. A bundle can move the session root, so until then prune does not treat any session as gone. dsh-mend reads a bundle's patch, and never loads its plugins.",
            "请用 dsh plugin --profile 名称 install 重新安装，或者把它从该 profile 的 package.json 的 dsh.profile.bundles 中删掉。bundle 可以改变会话根目录，所以在此之前 prune 不会把任何会话当作已删除。dsh-mend 只读取 bundle 的补丁，从不加载其中的插件。"
        ),
    }
}

pub fn settings_invalid() -> Explanation {
    Explanation {
        summary: t!(
            "dsh cannot read settings.yaml.",
            "dsh 无法读取 settings.yaml。"
        ),
        detail: t!(
            "repair converts UTF-16 and empties a file of zeros. Mend anything else by hand at the line that validate names, or move the file away to start with the default settings.",
            "repair 可以转换 UTF-16 编码，并清空全是零字节的文件。其他错误请按 validate 指出的行号手动修改，或者把文件移走，以默认设置启动。"
        ),
    }
}

pub fn credentials_exposed() -> Explanation {
    Explanation {
        summary: t!(
            "Other users have access to .credentials.yaml.",
            "其他用户也能访问 .credentials.yaml。"
        ),
        detail: t!(
            "This happens when a home is copied or unpacked. Run chmod 600 on the file, as the report shows. dsh-mend looks only at its mode, and never opens it.",
            "复制或解压数据目录之后会出现这种情况。请按报告的提示对该文件运行 chmod 600。dsh-mend 只查看它的权限，从不打开它。"
        ),
    }
}

pub fn store_invalid() -> Explanation {
    Explanation {
        summary: t!(
            "dsh cannot read its title cache, its message feedback or its scheduled tasks.",
            "dsh 无法读取标题缓存、消息反馈或定时任务。"
        ),
        detail: t!(
            "No conversation is in these files. session_projcache.json stops dsh up to 0.1.1, and up to 0.1.6 if it is too large to import; message_feedback.json stops it up to 0.1.2; with a bad schedule.json it runs no scheduled tasks. repair converts an encoding, and moves a bad cache or an empty file to mend/kept/. Feedback and tasks are your data, so any other damage is left for you to mend, or to move away.",
            "这些文件里没有对话内容。session_projcache.json 会使 0.1.1 及更早的 dsh 无法启动，大到无法导入时则影响到 0.1.6；message_feedback.json 会使 0.1.2 及更早的版本无法启动；schedule.json 损坏时定时任务不会运行。repair 可以转换编码，并把损坏的缓存或空文件移到 mend/kept/。反馈和定时任务是你的数据，其他损坏请自行修改或移走。"
        ),
    }
}

pub fn plugin_store_invalid() -> Explanation {
    Explanation {
        summary: t!(
            "A plugin's file in storages/ is not JSON.",
            "storages/ 中某个插件的文件不是有效的 JSON。"
        ),
        detail: t!(
            "The plugin will fail on it, and up to 0.1.6 that can stop dsh. Only the plugin knows what the file should hold, so dsh-mend never rewrites it. Mend it, put a backup in its place, or move it away so that the plugin starts afresh.",
            "该插件会因此出错；在 0.1.6 及更早的版本中，这可能导致 dsh 无法启动。只有插件自己知道文件应有的内容，所以 dsh-mend 从不改写它。请修改它、用备份替换，或者把它移走，让插件重新开始。"
        ),
    }
}
