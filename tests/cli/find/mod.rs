//! `relocate --find`.

mod reorganisations;

use std::fs;

use mend_testkit::Sandbox;
use serde_json::Value;

/// Its conversation worked on two files of its own, and on a common one.
const SHOP: &str =
    "workspace shop path=@old/shop\nsession s1 in=shop files=src/cart.rs,invoice.md,README.md\n";

fn copy_of_shop(folder: &str) -> String {
    format!("file {folder}/src/cart.rs x\nfile {folder}/invoice.md x\nfile {folder}/README.md x\n")
}

/// A path from the folder of the projects.
fn short(sandbox: &Sandbox, path: &Value) -> String {
    let path = path.as_str().unwrap();
    let root = sandbox.root.to_str().unwrap();
    let rest = path.strip_prefix(root).unwrap_or(path).replace('\\', "/");
    rest.trim_start_matches("/projects/").into()
}

/// What the plan says of each missing folder.
fn outcomes(sandbox: &Sandbox, folders: &str) -> Vec<String> {
    let ran = sandbox
        .run(&format!("relocate --find {folders} --dry-run --json"))
        .exits(0);
    let short = |path| short(sandbox, path);
    let (steps, remarks) = (ran.list("steps"), ran.list("remarks"));
    let mut outcomes = Vec::new();
    for step in steps.iter().filter(|step| step["action"] == "find-folder") {
        outcomes.push(format!(
            "{} -> {}",
            short(&step["oldPath"]),
            short(&step["path"])
        ));
    }
    for remark in &remarks {
        if let Some(candidates) = remark["candidates"].as_array() {
            let paths: Vec<_> = candidates
                .iter()
                .map(|candidate| short(&candidate["path"]))
                .collect();
            outcomes.push(format!(
                "{} {}: {}",
                short(&remark["path"]),
                remark["reason"].as_str().unwrap(),
                paths.join(" ")
            ));
        } else if remark["name"] == "folder-not-found" {
            outcomes.push(format!("{} not found", short(&remark["path"])));
        }
    }
    outcomes
}

#[track_caller]
fn assert_outcome(home: &str, expected: &str) {
    assert_eq!(
        outcomes(&Sandbox::described(home), "").join("; "),
        expected,
        "{home}"
    );
}

#[test]
fn a_common_file_proves_nothing_and_one_of_its_own_little() {
    assert_outcome(
        &format!("{SHOP}file @other/README.md x"),
        "old/shop not found",
    );
    assert_outcome(
        &format!("{SHOP}file @other/README.md x\nfile @other/invoice.md x"),
        "old/shop weak-evidence: other",
    );
    assert_outcome(
        &format!("{SHOP}{}", copy_of_shop("@a/b/store")),
        "old/shop -> a/b/store",
    );
}

#[test]
fn a_name_counts_if_it_is_the_only_one_and_no_file_is_against_it() {
    let silent = "workspace shop path=@old/shop\nsession s1 in=shop\nfolder @a/shop\n";
    assert_outcome(silent, "old/shop -> a/shop");
    assert_outcome(
        &format!("{silent}folder @b/shop"),
        "old/shop several-fit: a/shop b/shop",
    );
    assert_outcome(
        &format!("{silent}workspace a\nsession s2 in=a"),
        "old/shop other-project: a/shop",
    );
    assert_outcome(
        &format!("{SHOP}file @a/shop/README.md x"),
        "old/shop weak-evidence: a/shop",
    );
    assert_outcome(
        &format!("{SHOP}folder @a/shop\n{}", copy_of_shop("@store")),
        "old/shop -> store",
    );
}

#[test]
fn the_user_decides_between_a_folder_and_its_backup() {
    let both = format!(
        "{SHOP}{}{}",
        copy_of_shop("@backup/shop"),
        copy_of_shop("@store")
    );
    assert_outcome(&both, "old/shop several-fit: backup/shop store");
    assert_outcome(
        &format!("{both}workspace store day=28"),
        "old/shop -> store",
    );

    let sandbox = Sandbox::described(&both);
    assert_eq!(outcomes(&sandbox, "@store"), ["old/shop -> store"]);
    let before = sandbox.all_files();
    let remarks = sandbox
        .run("relocate --find --yes --json")
        .exits(0)
        .list("remarks");
    assert_eq!(sandbox.all_files(), before);
    let command = remarks[0]["candidates"][1]["next"].as_str().unwrap();
    sandbox.run("relocate --find").exits(0).says(command);
    sandbox
        .run("relocate --find --lang zh")
        .exits(0)
        .says("有多个文件夹符合")
        .says(command);
    #[cfg(unix)]
    {
        sandbox
            .run(&format!(
                "{} --yes",
                command.trim_start_matches("dsh-mend ")
            ))
            .exits(0);
        sandbox
            .run("relocate --find")
            .exits(0)
            .says("No project folder is missing.");
    }
}

#[test]
fn the_folder_of_another_project_is_not_taken() {
    let clone = format!("{SHOP}{}", copy_of_shop("@clone"));
    assert_outcome(
        &format!("{clone}workspace clone\nsession s2 in=clone"),
        "old/shop other-project: clone",
    );
    let twin = "workspace twin path=@old/twin\nsession s2 in=twin files=src/cart.rs,invoice.md";
    assert_outcome(
        &format!("{clone}{twin}"),
        "old/shop other-project: clone; old/twin other-project: clone",
    );
    assert_outcome(
        &format!("{clone}{twin},gone.txt"),
        "old/shop -> clone; old/twin other-project: clone",
    );
}

#[test]
fn a_move_that_was_half_done_by_hand_tells_the_place() {
    assert_outcome("workspace new\nsession s1 in=new cwd=@gone", "gone -> new");
    assert_outcome(
        "folder @new\nworkspace w path=@gone\nsession s1 in=w cwd=@new",
        "gone -> new",
    );
    assert_outcome(
        "workspace new\nsession s1 in=new cwd=@gone\nsession s2 in=new",
        "gone not found",
    );
}

#[test]
fn a_folder_inside_moves_along_unless_it_is_gone_or_elsewhere() {
    let home = format!(
        "{SHOP}{}folder @store/.docs @x/.docs\nsession s2 cwd=@old/shop/.docs\nsession s3 cwd=@old/shop/gone\n\
        session s4 cwd=@old/shop/pay files=card.rs,bank.rs\nfile @payments/card.rs x\nfile @payments/bank.rs x",
        copy_of_shop("@store")
    );
    assert_outcome(
        &home,
        "old/shop -> store; old/shop/.docs -> store/.docs; old/shop/pay -> payments; old/shop/gone not found",
    );
}

#[test]
fn a_file_that_a_call_failed_to_read_is_no_evidence() {
    let home = "workspace shop path=@old/shop\nsession s1 in=shop files=src/cart.rs,invoice.md,!guess.rs,!hunch.rs\n";
    assert_outcome(
        &format!("{home}{}", copy_of_shop("@store")),
        "old/shop -> store",
    );
}

#[test]
fn a_home_from_another_system_is_found_in_the_users_home() {
    let (old, file) = if cfg!(windows) {
        ("/home/ann/shop", "/home/ann/shop/src/Cart.rs")
    } else {
        (r"D:\work\shop", r"d:\Work\shop\src\Cart.rs")
    };
    let sandbox = Sandbox::described(&format!(
        "workspace shop 'path={old}'\nsession s1 in=shop 'files={file},invoice.md'\n{}",
        copy_of_shop("../user/code/store")
    ));
    sandbox.run("validate").says("relocate --find");
    assert_eq!(
        outcomes(&sandbox, ""),
        [format!("{} -> /user/code/store", old.replace('\\', "/"))]
    );
    sandbox.run("relocate --find --yes").exits(0);
    sandbox.run("validate --strict").exits(0);
}

#[test]
fn dependency_hidden_and_build_folders_are_passed_over() {
    let deep = format!("@{}store", "d/".repeat(mend_home::search::DEEPEST));
    let copies = [
        "@node_modules/shop",
        "@.Trash/shop",
        "@target/shop",
        "../home/shop",
        &deep,
    ]
    .map(copy_of_shop);
    let sandbox = Sandbox::described(&format!("{SHOP}{}", copies.concat()));
    assert_eq!(outcomes(&sandbox, "."), ["old/shop not found"]);
    assert_eq!(outcomes(&sandbox, "@.Trash"), ["old/shop -> .Trash/shop"]);
    sandbox
        .run("relocate --find @nowhere")
        .exits(2)
        .says("nowhere");
    sandbox.run("relocate @old @new --find").exits(2);
    sandbox.run("relocate @old").exits(2);
}

#[test]
fn projects_are_only_read() {
    let sandbox = Sandbox::described(&format!("{SHOP}{}", copy_of_shop("@store")));
    let projects = || {
        Vec::from_iter(
            sandbox
                .all_files()
                .into_iter()
                .filter(|(path, _)| !path.starts_with("home/")),
        )
    };
    let before = projects();
    sandbox
        .run("relocate --find --yes")
        .exits(0)
        .says("2 of the 2 files");
    assert_eq!(projects(), before);
    assert!(fs::exists(sandbox.path("sessions/{key@store}/s1")).unwrap());
}

#[test]
#[cfg(unix)]
fn no_link_is_followed() {
    let home = format!(
        "{SHOP}{}link @link ../outside\nlink @loop .",
        copy_of_shop("../outside/store")
    );
    assert_eq!(
        outcomes(&Sandbox::described(&home), "projects"),
        ["old/shop not found"]
    );
}

#[test]
#[cfg(unix)]
fn what_may_be_on_an_unplugged_drive_is_not_matched() {
    let on = |drive: &str, more: &str| {
        let home = SHOP.replace("@old", drive) + &copy_of_shop("@backup/shop") + more;
        Sandbox::described(&home)
    };
    for (drive, more) in [
        ("@Volumes/usb", "folder @Volumes"),
        ("@mnt/usb", "folder @mnt/usb"),
        ("@media/ann/usb", "folder @media/ann"),
        ("@link", "link @link ../gone"),
    ] {
        assert_eq!(
            outcomes(&on(drive, more), "projects"),
            [format!("{}/shop may-be-offline: backup/shop", &drive[1..])]
        );
    }
    assert_eq!(
        outcomes(&on("@mnt/usb", "folder @mnt/usb/other"), "projects"),
        ["mnt/usb/shop -> backup/shop"]
    );

    // An empty folder is a mount point unless it has changed since the project was in it.
    let sandbox = on("@nas", "folder @nas");
    assert_eq!(outcomes(&sandbox, "projects"), ["nas/shop -> backup/shop"]);
    fs::File::open(sandbox.path("@nas"))
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    assert_eq!(
        outcomes(&sandbox, "projects"),
        ["nas/shop may-be-offline: backup/shop"]
    );
}
